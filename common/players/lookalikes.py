"""Compares text by how it looks, so that a letter of another script cannot disguise a word."""

from functools import cache
from unicodedata import normalize


def as_latin(text: str) -> str:
    """Replace each character beyond ASCII by the ASCII letter that it looks like, if any."""

    def latin(character: str) -> str:
        twin = character if character.isascii() else character.translate(_prototypes())
        return twin if twin.isascii() and twin.isalpha() else character

    return "".join(map(latin, text))


def skeleton(text: str) -> str:
    """Return a key that is the same for texts that look alike, in any letter case."""
    shapes = normalize("NFD", text).translate(_prototypes()).casefold()
    # A capital I looks like a small l, and folding case has just turned it into i.
    return normalize("NFD", shapes).replace("i", "l")


@cache
def _prototypes() -> dict[int, str]:
    """Map each character to the one that it looks like, by Unicode's confusables (UTS 39)."""
    from confusable_homoglyphs.confusables import confusables_data as twins

    def claim_to_be_prototype(text: str) -> tuple[int, int, int]:
        return len(twins.get(text, ())), len(text), -ord(text[0])

    # The library lists each pair both ways, and wraps right-to-left letters in direction marks.
    return {
        ord(character): max(text, alike[0]["c"], key=claim_to_be_prototype).strip("\u200e")
        for text, alike in twins.items()
        if len(alike) == 1 and len(character := text.strip("\u200e")) == 1
    }

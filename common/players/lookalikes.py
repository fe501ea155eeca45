"""Compares text by how it looks, so that a letter of another script cannot disguise a word.

Unicode's Technical Standard 39 groups the characters that can be confused, such as Latin "a" and
Cyrillic "\u0430". One member of each group is its *prototype*. Replacing every character of a text
by its prototype gives the text's *skeleton*, so texts that look alike have the same skeleton.
"""

from functools import cache
from unicodedata import normalize

_LEFT_TO_RIGHT_MARK = "\u200e"


def as_latin(text: str) -> str:
    """Replace each character beyond ASCII by the ASCII letter that it looks like, if any."""

    def latin(character: str) -> str:
        prototype = character if character.isascii() else character.translate(_prototypes())
        return prototype if prototype.isascii() and prototype.isalpha() else character

    return "".join(map(latin, text))


def skeleton(text: str) -> str:
    """Return a key that is the same for texts that look alike, in any letter case."""
    folded = normalize("NFD", text).translate(_prototypes()).casefold()
    # A capital I looks like a small l, and folding case has just turned it into i.
    return normalize("NFD", folded).replace("i", "l")


@cache
def _prototypes() -> dict[int, str]:
    """Return a table for `str.translate` that replaces each character by its prototype."""
    from confusable_homoglyphs.utils import load

    # The library's `confusables` module would keep all this, 7 MB, in each web process.
    confusables_data = load("confusables.json")

    # The library lists each pair both ways, without saying which of the two is the prototype. It is
    # the one with more look-alikes, or else the longer one, or else the one earlier in Unicode.
    def priority(text: str) -> tuple[int, int, int]:
        return len(confusables_data.get(text, ())), len(text), -ord(text[0])

    table = {}
    for text, lookalikes in confusables_data.items():
        # The library wraps right-to-left letters in direction marks.
        character = text.strip(_LEFT_TO_RIGHT_MARK)
        # A character with several look-alikes is a prototype itself, and stays as it is.
        if len(character) == 1 and len(lookalikes) == 1:
            prototype = max(text, lookalikes[0]["c"], key=priority)
            table[ord(character)] = prototype.strip(_LEFT_TO_RIGHT_MARK)
    return table

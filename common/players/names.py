"""Which names are allowed, and which count as the same name."""

from unicodedata import normalize

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from common.players.lookalikes import skeleton

LONGEST_NAME = 30

_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
# Persian and Indic names need the two joiners to be spelt right.
_NEEDLESS_INVISIBLE = regex.compile(r"(?![\u200c\u200d])\p{Default_Ignorable_Code_Point}")
# Japanese joins the parts of a foreign name with a double hyphen, which is usually typed as =.
_ALLOWED = regex.compile(r"(?:[\p{L}\p{M}\p{N} ._@+'’‘·・་\u30a0\u200c\u200d-]|(?<=[ァ-ー])=)+")
# This uses `regex`, like `_ALLOWED`, because Python's own Unicode tables lack the newest scripts.
_UNSTORABLE = regex.compile(r"[\x00\p{Surrogate}]")
# Keyboards differ in which apostrophe they type, and a Turkish one types a dotless i.
_KEYBOARD_VARIANTS = str.maketrans("’‘\u02bc\u0131", "'''i")


def tidy(name: str) -> str:
    """Return the name as it is stored: normalised, with no stray spaces or invisible marks."""
    # A name that is pasted from a document may have a typographer's hyphen.
    usual = normalize("NFKC", name).replace("\u2010", "-")
    return " ".join(_NEEDLESS_INVISIBLE.sub("", usual).split())


def validate_name(name: str) -> None:
    if len(name) > LONGEST_NAME:
        raise ValidationError(_("A name has at most 30 characters."))
    if not regex.search(r"[\p{L}\p{N}]", name):
        raise ValidationError(_("A name needs a letter or a digit."))
    if not _ALLOWED.fullmatch(name) or regex.search(r"^\p{M}|\p{M}{5}", name):
        raise ValidationError(_("Use letters of any script, digits, spaces and . _ - ' @ + only."))


def is_storable(name: str) -> bool:
    """Return whether a database can hold the name, and so can be asked about it."""
    return not _UNSTORABLE.search(name)


def casefolded(name: str) -> str:
    """Return a key that ignores letter case and invisible characters."""
    return " ".join(normalize("NFKC", _INVISIBLE.sub("", tidy(name)).casefold()).split())


def caseless_key(name: str) -> str:
    """Return a key that also ignores differences of keyboard. Signing in matches names by it."""
    # Folding the capital dotted I leaves its dot behind.
    plain = casefolded(name).translate(_KEYBOARD_VARIANTS).replace("i\u0307", "i")
    return normalize("NFKC", plain)


def lookalike_keys(name: str) -> tuple[str, str]:
    """Return two keys for how the name looks. A name that shares either with another is taken.

    Folding case can make or hide a likeness (Cyrillic capital En looks like H, and its
    small letter does not look like h), so the name is compared both before and after it.
    """
    visible = " ".join(_INVISIBLE.sub("", tidy(name)).split())
    return skeleton(caseless_key(name)), skeleton(skeleton(visible))

"""Template tags for a player's mark and a game's accuracy."""

import hashlib
import re
import unicodedata
from typing import NamedTuple

from django import template

from games.wording import accuracy_text

register = template.Library()
register.filter("accuracy", accuracy_text)

_SUITS = "♠♥♦♣"
_COLOURS = 8  # site.css has a colour for each.


class PlayerMark(NamedTuple):
    initials: str
    suit: str
    colour: int


@register.simple_tag
def mark_of(name: str | None) -> PlayerMark:
    """Derive a player's mark from their name. A guest, who has no name, gets a plain one."""
    if not name:
        return PlayerMark("", _SUITS[0], _COLOURS)
    first, *others = re.findall(r"[^\W\d_]+|\d", name) or [name]
    # Two wide characters, such as kanji, do not fit on the mark.
    is_wide = unicodedata.east_asian_width(first[0]) == "W"
    initials = first[0] + (others[-1][0] if others and not is_wide else "")
    digest = hashlib.sha256(name.casefold().encode()).digest()
    return PlayerMark(initials.upper()[:2], _SUITS[digest[0] % len(_SUITS)], digest[1] % _COLOURS)

"""Template tags for the parts that all pages share: a player's mark and the current section."""

import hashlib
import re
import unicodedata
from typing import NamedTuple

from django import template
from django.http import HttpRequest

register = template.Library()

_SUITS = "♠♥♦♣"
_COLOURS = 8  # site.css has a colour for each.

# The section of the site that an address belongs to, by the first part of its route.
_SECTIONS = {
    "": "today",
    "practice": "practice",
    "archive": "practice",
    "puzzles": "practice",
    "leaderboard": "board",
    "days": "board",
    "leagues": "leagues",
    "seasons": "leagues",
    "friends": "leagues",
    "stats": "statistics",
}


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


@register.simple_tag
def section_of(request: HttpRequest | None) -> str:
    """Name the section of the site that the requested page is in, if it is in one."""
    if not request or not (match := request.resolver_match):
        return ""
    if match.url_name == "profile":
        is_own = match.kwargs["username"] == request.user.get_username()
        return "statistics" if is_own else ""
    if match.url_name == "my-games":
        return "statistics"
    return _SECTIONS.get(match.route.partition("/")[0], "")

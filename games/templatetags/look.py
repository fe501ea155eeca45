"""Template tags for a player's mark and a game's accuracy."""

import re
import unicodedata
import zlib
from typing import NamedTuple

from django import template

from games.wording import accuracy_text

register = template.Library()
register.filter("accuracy", accuracy_text)

# Lightness and chroma. In OKLCH, initials have enough contrast on each of these at every hue.
_TONES = ((0.39, 0.13), (0.51, 0.16), (0.68, 0.17), (0.79, 0.14), (0.9, 0.09))


class PlayerMark(NamedTuple):
    initials: str
    colour: str
    is_pale: bool = False


@register.simple_tag
def mark_of(name: str | None) -> PlayerMark:
    """Derive a player's mark from their name. A guest, who has no name, gets a plain one."""
    if not name:
        return PlayerMark("", "#56635f")
    first, *others = re.findall(r"[^\W\d_]+|\d", name) or [name]
    # Two wide characters, such as kanji, do not fit on the mark.
    is_wide = unicodedata.east_asian_width(first[0]) == "W"
    initials = first[0] + (others[-1][0] if others and not is_wide else "")
    tone, hue = divmod(zlib.crc32(name.casefold().encode()), 360)
    lightness, chroma = _TONES[tone % len(_TONES)]
    return PlayerMark(initials.upper()[:2], f"oklch({lightness} {chroma} {hue})", lightness > 0.6)

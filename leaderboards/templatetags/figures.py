"""Template filters that write the figures and the names of a ranking."""

from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.urls import get_script_prefix
from django.utils.formats import number_format

from games.wording import NO_FIGURE, percent_text

register = template.Library()
register.filter("percent", percent_text)


@register.filter
def skill(cards: float | None, decimals: int = 2) -> str:
    """Write a number of cards with its sign, or a dash if it is not measured yet."""
    if cards is None:
        return NO_FIGURE
    cards = round(cards, decimals)
    sign = "−" if cards < 0 else "+" if cards else ""
    return sign + number_format(f"{abs(cards):.{decimals}f}")


@register.filter
def player_link(name: str) -> str:
    """Render the template of a name. In a long list, this is far quicker than including it."""
    return _rendered_player(name, get_script_prefix())


@lru_cache(maxsize=2000)
def _rendered_player(name: str, _script_prefix: str) -> str:
    return render_to_string("leaderboards/player.html", {"name": name})

"""Template filters that write the figures and the names of a ranking."""

from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.urls import get_script_prefix

from games.wording import percent_text

register = template.Library()
register.filter("percent", percent_text)


@register.filter
def player_link(name: str) -> str:
    """Render the template of a name. In a long list, this is far quicker than including it."""
    return _rendered_player(name, get_script_prefix())


@lru_cache(maxsize=2000)
def _rendered_player(name: str, _script_prefix: str) -> str:
    return render_to_string("leaderboards/player.html", {"name": name})

"""Template tags for the site's own templates."""

from django import template
from django.http import HttpRequest

from acesup_site.accounts.selectors import depends_on_cookies

register = template.Library()
register.filter(depends_on_cookies)

# The section of the site that an address belongs to, by the first part of its route.
_SECTIONS = {
    "": "today",
    "practice": "practice",
    "archive": "statistics",
    "puzzles": "practice",
    "leaderboard": "board",
    "days": "board",
    "leagues": "leagues",
    "seasons": "leagues",
    "friends": "leagues",
    "rooms": "leagues",
    "stats": "statistics",
}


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

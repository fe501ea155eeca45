"""Template tags for the site's own templates."""

from html import unescape

from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString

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


@register.simple_block_tag
def one_line(content: SafeString) -> SafeString:
    """Put rendered text on one line, fit for an attribute. A translation may hold a bare quote."""
    return SafeString(" ".join(content.split()).replace('"', "&quot;"))


@register.simple_tag
def canonical_address(request: HttpRequest, path: str = "") -> str:
    """Return a rendered path in full, or else the page's own address as the site writes it."""
    if not path and (match := request.resolver_match):
        path = reverse(match.view_name, kwargs=match.kwargs)
    return request.build_absolute_uri(unescape(path))

"""What pages and servers need to know of the site's settings."""

from django.conf import settings
from django.http import HttpRequest

# What the site adds to the pages of the apps below it, which may not name its templates.
_SITE_PARTS = {
    "announcement": "site/pages/about/announcement.html",
    "report_game": "site/staff/moderation/game_link.html",
    "report_player": "site/staff/moderation/player_link.html",
}


def site(request: HttpRequest | None = None) -> dict[str, object]:
    """Return the settings that every page uses. This is a template context processor."""
    return {
        "site_parts": _SITE_PARTS,
        "brand": settings.ACESUP_SITE_NAME,
        "private": settings.ACESUP_ACCESS == "private",
        "sso_name": settings.OIDC_ISSUER and settings.OIDC_NAME,
        # Pages tell their scripts which cookie to read.
        "csrf_cookie_name": settings.CSRF_COOKIE_NAME,
    }


def within_site(path: str) -> str:
    """Return a path without the site's sub-path, which some proxies strip and some pass on."""
    prefix = settings.FORCE_SCRIPT_NAME
    if prefix and f"{path}/".startswith(f"{prefix}/"):
        return path.removeprefix(prefix) or "/"
    return path

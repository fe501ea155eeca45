"""What pages and servers need to know of the site's settings."""

from django.conf import settings
from django.http import HttpRequest


def site(request: HttpRequest | None = None) -> dict[str, object]:
    """Return the settings that every page uses. This is a template context processor."""
    return {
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

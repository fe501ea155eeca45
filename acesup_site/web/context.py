from django.conf import settings
from django.http import HttpRequest


def site(request: HttpRequest | None = None) -> dict[str, object]:
    """A context processor: what every page knows of the site's settings."""
    return {
        "site_name": settings.ACESUP_SITE_NAME,
        "private": settings.ACESUP_ACCESS == "private",
        # Pages tell their scripts which cookie to read.
        "csrf_cookie_name": settings.CSRF_COOKIE_NAME,
    }

from django.conf import settings
from django.http import HttpRequest


def site_facts(request: HttpRequest) -> dict[str, object]:
    """What every page says of the site."""
    return {"csrf_cookie_name": settings.CSRF_COOKIE_NAME}

"""The site's address, for commands that print links and have no request to take it from."""

from urllib.parse import urlsplit

from django.conf import settings
from django.core.management import CommandError
from django.urls import get_script_prefix


def site_origin(given: str | None) -> str:
    """Return what goes before a reversed path: the `--origin` option, or else the best guess.

    A reversed path already begins with the site's sub-path, so that is left off here.
    """
    if not given:
        host = settings.ALLOWED_HOSTS[0].lstrip(".").replace("*", "127.0.0.1")
        return f"https://{host}" if settings.ACESUP_HTTPS else f"http://{host}:8000"
    address = given.strip().rstrip("/")
    try:
        has_path = bool(urlsplit(address).path)
    except ValueError as error:
        raise CommandError("--origin takes an address such as https://aces.example.org.") from error
    return address.removesuffix(get_script_prefix().rstrip("/")) if has_path else address

"""Chooses the language of each request."""

from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest
from django.middleware import locale
from django.utils import translation
from django.utils.translation.trans_real import parse_accept_lang_header

# Only Django's own parts of these pages would be translated, which would mix two languages.
_IN_ENGLISH = ("/admin/", "/api/docs/", "/api/schema/")


class LocaleMiddleware(locale.LocaleMiddleware):
    """Django's middleware, with `ACESUP_LANGUAGE` for a browser that asks for none that we have."""

    def process_request(self, request: HttpRequest) -> None:
        translation.activate(language := _language_of(request))
        request.LANGUAGE_CODE = language


def _language_of(request: HttpRequest) -> str:
    """Return the language that was chosen with the switch, or else the browser's favourite."""
    if request.path_info.startswith(_IN_ENGLISH):
        return settings.LANGUAGE_CODE
    chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    accepted = parse_accept_lang_header(request.META.get("HTTP_ACCEPT_LANGUAGE", ""))
    for code in (chosen, *(code for code, weight in accepted if weight)):
        with suppress(LookupError):
            return translation.get_supported_language_variant(code)
    return str(settings.ACESUP_LANGUAGE)

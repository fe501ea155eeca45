"""The checks that every request gets, and the headers that every response gets."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.common import CommonMiddleware

from acesup_site.web import errors
from common.errors import Forbidden, NotFound, NotYet

# The key of `request.META` by which `asgi` reports a request that Django cannot parse.
IS_MALFORMED = "acesup.is_malformed"


class SiteMiddleware(CommonMiddleware):
    """Django's common middleware, which also refuses unfit requests and shows services' errors."""

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response: Any = _refusal(request) or super().__call__(request)
        if response.status_code == 405 and not errors.is_api(request):
            response = errors.method_not_allowed(request, response["Allow"])
        # Nearly every answer depends on who asks and when, so a view must opt in to caching.
        response.setdefault("Cache-Control", "private, no-store")
        # Django's debugging pages are made of inline styles and scripts.
        if not (settings.DEBUG and response.status_code in (404, 500)):
            response.setdefault("Content-Security-Policy", settings.ACESUP_CONTENT_POLICY)
        return response  # type: ignore[no-any-return]

    def process_request(self, request: HttpRequest) -> Any:
        # Django checks the host name here, but monitors ask for the probes by IP address.
        is_probe = request.path_info in settings.ACESUP_PROBES
        return None if is_probe else super().process_request(request)

    def should_redirect_with_slash(self, request: HttpRequest) -> bool:
        # A client would follow the redirect with a GET, and silently lose its body.
        return request.method in ("GET", "HEAD") and super().should_redirect_with_slash(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        match error:
            case Forbidden():
                return errors.forbidden(request, detail=str(error))
            case NotFound():
                return errors.not_visible(request, error)
            case NotYet():
                return errors.not_yet(request, str(error))
        return None


def _refusal(request: HttpRequest) -> HttpResponse | None:
    """Return the error for a request that is malformed, too large or cut off."""
    if IS_MALFORMED in request.META or not _is_text_encoding(request.encoding):
        return errors.malformed(request)
    declared = str(request.META.get("CONTENT_LENGTH"))
    length = int(declared) if declared.isdecimal() else 0
    if length > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        return errors.too_large(request)
    if length and len(request.body) < length:
        return errors.incomplete(request)
    # PostgreSQL fails on a query that holds this character.
    if "\0" in request.path:
        return errors.not_found(request)
    return None


def _is_text_encoding(charset: str | None) -> bool:
    """Tell whether a charset decodes text. Django accepts any codec, even `hex`, and then fails."""
    try:
        b"\xff".decode(charset or "utf-8", "replace")
    except (LookupError, ValueError):
        return False
    return True

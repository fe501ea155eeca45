from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, HttpResponsePermanentRedirect
from django.middleware import common

from acesup_site.web import errors

View = Callable[[HttpRequest], HttpResponseBase]


class CommonMiddleware(common.CommonMiddleware):
    def process_request(self, request: HttpRequest) -> HttpResponsePermanentRedirect | None:
        # This is where the host is checked. A probe's answer has no link to forge.
        is_probe = request.path_info in settings.ACESUP_PROBES
        return None if is_probe else super().process_request(request)

    def should_redirect_with_slash(self, request: HttpRequest) -> bool:
        # A client follows the redirect with a GET, and the body is lost without a word.
        return request.method in ("GET", "HEAD") and super().should_redirect_with_slash(request)


def private_by_default(get_response: View) -> View:
    """Nearly every answer depends on who asks and when, so caching is what needs an opt-in."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.setdefault("Cache-Control", "private, no-store")
        return response

    return middleware


def refuse_unfit_requests(get_response: View) -> View:
    """Turn away a body that is too large or cut off, or an address that PostgreSQL cannot hold."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        declared = str(request.META.get("CONTENT_LENGTH"))
        length = int(declared) if declared.isdecimal() else 0
        if length > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return errors.too_large(request)
        if length and len(request.body) < length:
            return errors.incomplete(request)
        if "\0" in request.path:
            return errors.not_found(request)
        return get_response(request)

    return middleware

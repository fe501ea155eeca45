"""The checks that every request gets, and the headers that every response gets."""

import re
from typing import Any
from urllib.parse import parse_qsl

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.common import CommonMiddleware
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from acesup_site.web import errors
from common import agreement
from common.errors import Forbidden, NotFound, NotYet
from common.pages import Handler

# The key of `request.META` by which `asgi` reports a request that Django cannot parse.
IS_MALFORMED = "acesup.is_malformed"
# The key that holds the message of a view's `NotFound`.
_WHY_NOT_FOUND = "acesup.why_not_found"
# These go by address and not by view, so that a mistyped one is treated the same.
_EMBEDDED = re.compile(r"/leaderboard/[^/]*/embed(/|$)|/(api/v1/)?shared/")


def serve_embedded_boards(get_response: Handler) -> Handler:
    """Middleware that gives everyone the same answer for a board on another site's page.

    It must come before any that reads or sets a cookie. Only these pages may be framed.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if settings.ACESUP_ACCESS == "private" or not _EMBEDDED.match(request.path_info):
            return get_response(request)
        # The address chooses the language. `request.GET` would fail on a request that is unfit.
        query = dict(parse_qsl(request.META.get("QUERY_STRING", "")))
        request.COOKIES, request.META["HTTP_ACCEPT_LANGUAGE"] = {}, query.get("language", "")
        response = get_response(request)
        response.cookies.clear()
        del response["Vary"]
        response["X-Robots-Tag"] = "noindex"
        if errors.is_api(request):
            return response
        del response["X-Frame-Options"]
        policy = settings.ACESUP_CONTENT_POLICY
        response["Content-Security-Policy"] = policy.replace("frame-ancestors 'none'; ", "")
        if response.status_code >= 400:
            # The usual error page has forms and scripts, which must not be in a stranger's frame.
            context = {"detail": request.META.get(_WHY_NOT_FOUND), "theme": query.get("theme")}
            response.content = render_to_string("leaderboards/embed.html", context, request)
            response["Content-Length"] = len(response.content)
        return response

    return middleware


def refuse_on_disagreement(get_response: Handler) -> Handler:
    """Middleware that answers only monitors while this process disagrees with the database."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info in settings.ACESUP_PROBES or agreement.holds():
            return get_response(request)
        return errors.unavailable(
            request, _("This server is set up wrongly, and its log says how.")
        )

    return middleware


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
                request.META[_WHY_NOT_FOUND] = str(error)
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

"""The responses for errors outside DRF: JSON under /api/, and a page of the site elsewhere."""

import sys

from django.contrib.auth.views import redirect_to_login
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.context_processors import i18n
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from acesup_site.web.context import site
from common.database import reconnect_if_read_only, write_fault
from common.errors import NotFound
from common.players.selectors import has_account
from games.forms import NOT_A_LOG

# Marks a response that `asgi` sends only if running the request again does no better.
RETRY_ATTRIBUTE = "asks_for_retry"
_SECONDS_TO_RELOAD = 2


def not_visible(request: HttpRequest, error: NotFound) -> HttpResponse:
    """Show the message of a `NotFound`, with a way to sign in if that might help."""
    context = {"status": 404, "title": _("Not here"), "detail": str(error)}
    if error.sign_in and not has_account(request):
        sign_in_url = redirect_to_login(request.get_full_path()).url
        context |= {"title": _("You may need to sign in"), "sign_in_url": sign_in_url}
    return render(request, "site/web/error.html", context, status=404)


def not_yet(request: HttpRequest, detail: str) -> HttpResponse:
    """Answer a `NotYet`. A page reloads by itself, and any other request is to be run again."""
    if request.method in ("GET", "HEAD") and not is_api(request):
        response = render(request, "site/web/waiting.html", {"detail": detail}, status=202)
        response["Refresh"] = _SECONDS_TO_RELOAD
        return response
    response = unavailable(request, detail)
    setattr(response, RETRY_ATTRIBUTE, True)
    # Django would log each attempt as a server error.
    vars(response)["_has_been_logged"] = True
    return response


def method_not_allowed(request: HttpRequest, allowed: str) -> HttpResponse:
    detail = _("This address is not opened that way: use the button or link that leads here.")
    response = _error(request, 405, "method_not_allowed", _("Not that way"), detail)
    response["Allow"] = allowed
    return response


def malformed(request: HttpRequest) -> HttpResponse:
    detail = _("The request’s Content-Type header or query string is malformed.")
    return _error(request, 400, "bad_request", _("That did not read right"), detail)


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    detail = _("The request is malformed, or names a host that this site does not serve.")
    return _error(request, 400, "bad_request", _("That did not read right"), detail)


def forbidden(
    request: HttpRequest, exception: Exception | None = None, detail: str = ""
) -> HttpResponse:
    return _error(request, 403, "forbidden", _("Not allowed"), detail or _("You may not do that."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    detail = _("The form was out of date, or cookies are off: go back, reload and try again.")
    if reason.startswith(("Origin", "Referer")):
        origin = request.headers.get("Origin", "null")
        detail = _(
            "The form came from %(origin)s, which this site does not take for its own. If it is, "
            "the proxy must pass on the Host header, with ACESUP_HTTPS on for HTTPS, or else "
            "CSRF_TRUSTED_ORIGINS must list it."
        ) % {"origin": origin}
        if origin == "null":
            detail = _(
                "The browser did not say where the form came from. A proxy or an extension may be "
                "forcing Referrer-Policy: no-referrer."
            )
    return forbidden(request, detail=detail)


def sign_in_needed(request: HttpRequest) -> HttpResponse:
    if not is_api(request):
        return redirect_to_login(request.get_full_path())
    detail = _("This site is private: send a token, or sign in.")
    response = _error(request, 401, "not_authenticated", "", detail)
    response["WWW-Authenticate"] = "Token"
    return response


def by_invitation_only(request: HttpRequest) -> HttpResponse:
    detail = _("This site is private: new players need an invitation from whoever runs it.")
    return _error(request, 403, "forbidden", _("By invitation"), detail)


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    detail = _("There is nothing at this address.")
    if is_api(request) and not request.path.endswith("/"):
        detail = _("There is nothing at this address: API routes end in a slash.")
    # Translators: The heading of "page not found". In the game, a pile with no cards.
    return _error(request, 404, "not_found", _("An empty pile"), detail)


def too_large(request: HttpRequest) -> HttpResponse:
    is_log = request.path == reverse("logs")
    detail = str(NOT_A_LOG) if is_log else _("The request is over 64 KiB.")
    return _error(request, 413, "too_large", _("Too large"), detail)


def incomplete(request: HttpRequest) -> HttpResponse:
    detail = _("The request was cut off, so nothing was stored: send it again.")
    return _error(request, 400, "bad_request", _("Cut off"), detail)


def throttled(request: HttpRequest, detail: str, seconds: int) -> HttpResponse:
    response = _error(request, 429, "throttled", _("Not so fast"), detail)
    response["Retry-After"] = seconds
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    """Answer the exception that is being handled: 503 for a fault of the database, else 500."""
    error = sys.exception()
    fault = write_fault(error)
    reconnect_if_read_only(fault)
    if fault == "disk_full":
        detail = _("The site’s disk is full, so nothing can be saved for now: try again later.")
    elif fault == "read_only":
        detail = _("The database is read-only for now: try again in a moment.")
    elif isinstance(error, OperationalError | InterfaceError):
        detail = _("The database is not answering: try again in a moment.")
    else:
        detail = _("Something went wrong on our side, and it has been recorded.")
        # Translators: The heading of a server error. In a card game, cards handed out wrongly.
        return _error(request, 500, "server_error", _("A misdeal"), detail)
    return unavailable(request, detail)


def is_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def unavailable(request: HttpRequest, detail: str) -> HttpResponse:
    response = _error(request, 503, "unavailable", _("Back in a moment"), detail)
    response["Retry-After"] = 3
    return response


def _error(request: HttpRequest, status: int, code: str, title: str, detail: str) -> HttpResponse:
    if is_api(request):
        return JsonResponse({"code": code, "detail": detail}, status=status)
    # The page gets no request, because reading its session could fail in the same way.
    context = {**site(), **i18n(request), "status": status, "title": title, "detail": detail}
    return HttpResponse(render_to_string("site/web/error.html", context), status=status)

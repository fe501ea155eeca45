"""Errors met outside DRF: JSON under /api/, and a page of the site anywhere else."""

import sys

from django.contrib.auth.views import redirect_to_login
from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from acesup_site.common.errors import Forbidden, NotFound
from acesup_site.common.players import has_account
from acesup_site.web.context import site

# PostgreSQL's read_only_sql_transaction.
_READ_ONLY = "25006"


class DomainErrorMiddleware(MiddlewareMixin):
    """Shows what a service or a selector refused, in its own words."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Forbidden):
            return _error(request, 403, "forbidden", _("Not allowed"), str(error))
        if not isinstance(error, NotFound):
            return None
        offers_sign_in = error.sign_in and not has_account(request)
        sign_in_url = redirect_to_login(request.get_full_path()).url if offers_sign_in else None
        title = _("You may need to sign in") if offers_sign_in else _("Not here")
        context = {"status": 404, "title": title, "detail": str(error)}
        return render(request, "error.html", context | {"sign_in_url": sign_in_url}, status=404)

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.status_code != 405 or is_api(request):
            return response
        # Django's is a blank page.
        detail = _("This address is not opened that way: use the button or link that leads here.")
        page = _error(request, 405, "method_not_allowed", _("Not that way"), detail)
        page["Allow"] = response["Allow"]
        return page


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    detail = _("The request is malformed, or names a host that this site does not serve.")
    return _error(request, 400, "bad_request", _("That did not read right"), detail)


def forbidden(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return _error(request, 403, "forbidden", _("Not allowed"), _("You may not do that."))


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
    return _error(request, 403, "forbidden", _("Not allowed"), detail)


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
    return _error(request, 404, "not_found", _("An empty pile"), detail)


def too_large(request: HttpRequest) -> HttpResponse:
    return _error(request, 413, "too_large", _("Too large"), _("The request is over 64 KiB."))


def incomplete(request: HttpRequest) -> HttpResponse:
    detail = _("The request was cut off, so nothing was stored: send it again.")
    return _error(request, 400, "bad_request", _("Cut off"), detail)


def still_working(request: HttpRequest) -> HttpResponse:
    detail = _("This form was already sent, and is taking long. Reload to see how it went.")
    response = _error(request, 503, "unavailable", _("Still working on it"), detail)
    response["Retry-After"] = 3
    return response


def throttled(request: HttpRequest, detail: str, seconds: int) -> HttpResponse:
    response = _error(request, 429, "throttled", _("Not so fast"), detail)
    response["Retry-After"] = seconds
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    is_read_only = let_go_if_read_only(sys.exception())
    if is_read_only or isinstance(sys.exception(), OperationalError | InterfaceError):
        detail = _("The database is not answering: try again in a moment.")
        if is_read_only:
            detail = _("The database is read-only for now: try again in a moment.")
        response = _error(request, 503, "unavailable", _("Back in a moment"), detail)
        response["Retry-After"] = 3
        return response
    detail = _("Something went wrong on our side, and it has been logged.")
    return _error(request, 500, "server_error", _("A misdeal"), detail)


def let_go_if_read_only(error: BaseException | None) -> bool:
    """After a failover, only a new connection finds the server that takes writes."""
    is_read_only = getattr(error and error.__cause__, "sqlstate", None) == _READ_ONLY
    if is_read_only:
        connection.close()
    return is_read_only


def is_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def _error(request: HttpRequest, status: int, code: str, title: str, detail: str) -> HttpResponse:
    if is_api(request):
        return JsonResponse({"code": code, "detail": detail}, status=status)
    # Rendered without the request: the session and the database may be what is broken.
    context = {**site(), "status": status, "title": title, "detail": detail}
    return HttpResponse(render_to_string("error.html", context), status=status)

"""Answers a form from a tab that was opened before its browser last signed in or lost its cookies.

Signing in replaces the CSRF token, so every form that was already on a screen fails the check.
"""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import REASON_NO_CSRF_COOKIE
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from acesup_site.accounts.views.devices import sign_out_or_warn
from acesup_site.web import errors


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Lead a form of this site's own, whose token is old, to a fresh copy of its page.

    Sign out goes ahead, because whoever presses it may be about to leave a shared computer.
    """
    # Django checks the Origin header first, and no other site can make a browser forge it.
    is_ours = "Origin" in request.headers and not reason.startswith("Origin")
    if not (is_ours and "text/html" in request.headers.get("Accept", "")):
        return errors.csrf_failure(request, reason)
    if request.resolver_match and request.resolver_match.view_name == "sign-out":
        return sign_out_or_warn(request, is_confirmed=False)
    page = request.headers.get("Referer", "")
    # A browser that refuses cookies would never see the message, and needs the error's own.
    if reason == REASON_NO_CSRF_COOKIE and not request.COOKIES:
        return errors.csrf_failure(request, reason)
    messages.info(request, _("That page was out of date, so nothing was changed. Try again."))
    return redirect(page if _is_on_this_site(page, request) else "today")


def _is_on_this_site(address: str, request: HttpRequest) -> bool:
    return "://" in address and url_has_allowed_host_and_scheme(address, request.get_host())

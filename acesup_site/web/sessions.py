"""Django's sessions, renewed daily and also accepted under Django's default cookie names.

Browsers share cookies between the ports of a host, so each site gives its cookies names of their
own (see `settings.security`). Release 1.0 used the default names, and programs still send them.
"""

from copy import copy

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions import middleware
from django.contrib.sessions.exceptions import SessionInterrupted
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from acesup_site.common.database import write_fault
from acesup_site.web import errors

PLAIN_SESSION_NAME, PLAIN_CSRF_NAME = "sessionid", "csrftoken"


class SessionMiddleware(middleware.SessionMiddleware):
    """Must come before the CSRF middleware, whose cookie it also reads and copies."""

    def process_request(self, request: HttpRequest) -> None:
        sent = request.COOKIES
        if PLAIN_CSRF_NAME in sent:
            sent.setdefault(settings.CSRF_COOKIE_NAME, sent[PLAIN_CSRF_NAME])
        key, own_name = sent.get(PLAIN_SESSION_NAME, ""), settings.SESSION_COOKIE_NAME
        if own_name not in sent and key.isalnum() and self.SessionStore().exists(key):
            sent[own_name] = key
        super().process_request(request)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        must_be_saved = request.session.modified and request.method not in ("GET", "HEAD")
        # A server error may come from the database, which holds the session.
        if response.status_code < 500:
            _renew_once_a_day(request)
        try:
            super().process_response(request, response)
        except SessionInterrupted as error:
            # Django reports any failure to save as a session that was deleted meanwhile.
            if not write_fault(error):
                raise
            if must_be_saved:
                return errors.server_error(request)
        _copy_to_plain_names(request, response)
        return response


def _renew_once_a_day(request: HttpRequest) -> None:
    """Change a session that is in use, because Django extends only those that have changed."""
    session, today = request.session, timezone.now().toordinal()
    if session.accessed and SESSION_KEY in session and session.get("renewed") != today:
        session["renewed"] = today


def _copy_to_plain_names(request: HttpRequest, response: HttpResponse) -> None:
    """Set each cookie under its default name too, unless another site is using that name."""
    sent = request.COOKIES
    for own, plain in (
        (settings.SESSION_COOKIE_NAME, PLAIN_SESSION_NAME),
        (settings.CSRF_COOKIE_NAME, PLAIN_CSRF_NAME),
    ):
        if own in response.cookies and sent.get(plain) in (None, sent.get(own)):
            response.cookies[plain] = twin = copy(response.cookies[own])
            twin.set(plain, twin.value, twin.coded_value)

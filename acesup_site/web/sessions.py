"""Django's sessions, renewed daily and also accepted under other cookie names.

Browsers share cookies between the ports of a host, so each site gives its cookies names of their
own (see `settings.security`). A browser may still hold its session under Django's default name, or
under the name from before a change of `SECRET_KEY`, and for some players it is the only key.
"""

import re
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions import middleware
from django.contrib.sessions.exceptions import SessionInterrupted
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from acesup_site.web import errors
from common.database import write_fault

_SESSION_NAME = re.compile(r"sessionid(_[0-9a-f]{8})?")


class SessionMiddleware(middleware.SessionMiddleware):
    """Must come before the CSRF middleware, whose cookie it also reads."""

    def process_request(self, request: HttpRequest) -> None:
        sent = request.COOKIES
        # A page that was opened with this cookie may still have moves to send.
        if "csrftoken" in sent:
            sent.setdefault(settings.CSRF_COOKIE_NAME, sent["csrftoken"])
        store: Any = self.SessionStore()
        own_name, keys = settings.SESSION_COOKIE_NAME, _session_cookies(request).values()
        if own_name not in sent and (key := store.first_known(keys)):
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
        _drop_former_names(request, response)
        return response


def _session_cookies(request: HttpRequest) -> dict[str, str]:
    """Return the cookies that may hold a session of this site, or of another on the same host."""
    sent = request.COOKIES.items()
    return {name: key for name, key in sent if _SESSION_NAME.fullmatch(name) and key.isalnum()}


def _drop_former_names(request: HttpRequest, response: HttpResponse) -> None:
    """Delete the other cookies of a session that is replaced, or it would return at sign-out."""
    own_name = settings.SESSION_COOKIE_NAME
    old_key, new_key = request.COOKIES.get(own_name), request.session.session_key
    if own_name in response.cookies and new_key not in (None, old_key):
        for name, key in _session_cookies(request).items():
            if key == old_key and name != own_name:
                response.delete_cookie(name, path=settings.SESSION_COOKIE_PATH)


def _renew_once_a_day(request: HttpRequest) -> None:
    """Change a session that is in use, because Django extends only those that have changed."""
    session, today = request.session, timezone.now().toordinal()
    if session.accessed and SESSION_KEY in session and session.get("renewed") != today:
        session["renewed"] = today

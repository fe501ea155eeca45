"""Cookies ignore ports, so each site on a host names its own. See `settings.security`."""

from copy import copy

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

from acesup_site.web.middleware import View

PLAIN_SESSION_NAME, PLAIN_CSRF_NAME = "sessionid", "csrftoken"


def honour_plain_names(get_response: View) -> View:
    """Older browsers' sessions and programs use Django's plain names.

    A plain cookie stands in for a missing one, and is kept in step unless it is another site's.
    """
    session, csrf = settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME

    def middleware(request: HttpRequest) -> HttpResponseBase:
        sent = request.COOKIES
        if PLAIN_CSRF_NAME in sent:
            sent.setdefault(csrf, sent[PLAIN_CSRF_NAME])
        key = sent.get(PLAIN_SESSION_NAME, "")
        if session not in sent and key.isalnum() and SessionStore().exists(key):
            sent[session] = key
        response = get_response(request)
        for own, plain in ((session, PLAIN_SESSION_NAME), (csrf, PLAIN_CSRF_NAME)):
            if own in response.cookies and sent.get(plain) in (None, sent.get(own)):
                response.cookies[plain] = twin = copy(response.cookies[own])
                twin.set(plain, twin.value, twin.coded_value)
        return response

    return middleware


def renew_sessions(get_response: View) -> View:
    """Start a session's life afresh on each day that it is used. Django waits for a change."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        session, today = request.session, timezone.now().toordinal()
        # A failed request may be failing on the database, which holds the session.
        is_in_use = session.accessed and response.status_code < 500 and SESSION_KEY in session
        if is_in_use and session.get("renewed") != today:
            session["renewed"] = today
        return response

    return middleware

"""Makes the forms that sign a browser in safe to send twice.

Signing in replaces the browser's cookies. After a double tap the browser drops the first answer,
and the new cookies with it, and the second request fails because the name is now taken or the
password is now old. So a session remembers which form signed it in, and for a minute a repeat of
that form is given the same session. Only a digest of a session's key is stored, so the key of such
a session is derived from its form.
"""

import time
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils.crypto import salted_hmac
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from acesup_site.accounts.sessions import SessionStore
from common.pages import View

_SECONDS_REMEMBERED = 60
_FORM_KEY, _SENT_AT_KEY = "form", "form_sent_at"


def form_digest(request: HttpRequest, purpose: str = "sign in") -> str | None:
    """Return a secret digest that is the same for every sending of one filled-in form.

    Each rendering of a page masks its CSRF token differently, which tells two forms apart. A
    program may send the bare token, which does not, and then there is no digest.
    """
    if len(request.POST.get("csrfmiddlewaretoken", "")) != CSRF_TOKEN_LENGTH:
        return None
    form = ascii((request.path, sorted(request.POST.lists())))
    return salted_hmac(f"form to {purpose}", form, algorithm="sha256").hexdigest()


def session_key_for(request: HttpRequest) -> str | None:
    """Return the key for a new session that the request's form signs in."""
    digest = form_digest(request, "start a session")
    return digest and digest[:32]


def remember_form(request: HttpRequest) -> None:
    """Store, in the session that this request has just signed in, which form did it."""
    if digest := form_digest(request):
        request.session.update({_FORM_KEY: digest, _SENT_AT_KEY: time.time()})
        request.session.save()


def safe_to_repeat(success: Callable[[HttpRequest], HttpResponseBase]) -> Callable[[View], View]:
    """Decorate a view that signs in, so that a repeat of its form is answered by `success`.

    The view must call `services.sign_in` in the transaction that makes its other changes. Then a
    request that fails because of those changes is sure to find the session.
    """

    def decorate(view: View) -> View:
        @csrf_protect
        def run_once(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if _take_over_session(request):
                return success(request)
            # The first request may still be running, so look again if this one does not sign in.
            try:
                response = view(request, *args, **kwargs)
            except Exception:
                if not _take_over_session(request):
                    raise
                return success(request)
            if _came_from_form(request.session, request) or not _take_over_session(request):
                return response
            return success(request)

        @csrf_exempt
        @wraps(view)
        def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            # A browser that did get the new cookies would fail the CSRF check with its old form.
            # It is signed in already, so it only needs to be shown the way.
            if _came_from_form(request.session, request) and request.user.is_authenticated:
                return success(request)
            return run_once(request, *args, **kwargs)

        return checked

    return decorate


def _came_from_form(session: Any, request: HttpRequest) -> bool:
    digest = form_digest(request)
    if digest is None or session.get(_FORM_KEY) != digest:
        return False
    return bool(time.time() < session[_SENT_AT_KEY] + _SECONDS_REMEMBERED)


def _take_over_session(request: HttpRequest) -> bool:
    """Give the request the session that its form has already signed in, if there is one."""
    if not (new_key := session_key_for(request)):
        return False
    for key in (new_key, request.COOKIES.get(settings.SESSION_COOKIE_NAME)):
        store = SessionStore(key)
        if _came_from_form(store, request) and store.player and store.player.is_active:
            store.modified, store.user_agent = True, request.META.get("HTTP_USER_AGENT", "")
            request.session, request.user = store, store.player
            return True
    return False

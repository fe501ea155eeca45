"""Browser sessions that know their player. This module is Django's SESSION_ENGINE.

With a player column, one query finds a request's session and its player, and a player's sessions
can be listed and ended. A row is found by the digest of a random cookie, so a copy of the database
signs nobody in, and no session depends on `SECRET_KEY`.
"""

import json
from collections.abc import Iterable
from datetime import datetime
from hashlib import sha256
from secrets import token_hex
from typing import Any

from django.contrib import auth
from django.contrib.auth import middleware
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends import db
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.functional import SimpleLazyObject

from acesup_site.accounts.selectors import depends_on_cookies
from common.players.models import Player, Session
from common.queries import prepared

# A session with no player holds only a sign-on that is under way.
_ANONYMOUS_SECONDS = 24 * 3600
_OPEN_WHILE_CLOSED = {"sign-in", "privacy", "about", "health", "readiness", "metrics"}

# Browsers also name their ancestors in a User-Agent, so the first match in each table counts.
_BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrom": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "CrOS": "Chromebook",
    "Linux": "Linux",
}


class SessionStore(db.SessionStore):
    """Django's database store, for our `Session` model."""

    # The player that was read together with the session, even if their account is closed.
    player: Player | None = None
    # The User-Agent header of the request that is using the session.
    user_agent = ""

    @classmethod
    def get_model_class(cls) -> Any:
        return Session

    @property
    def digest(self) -> str:
        """The primary key of this session's row."""
        return digest_of(self.session_key or "")

    def load(self) -> dict[str, Any]:
        for session in _unexpired_session(self.digest, timezone.now()):
            self.player = session.player
            return session.get_decoded()
        self._session_key = None
        return {}

    def exists(self, session_key: str) -> bool:
        return Session.objects.filter(pk=digest_of(session_key)).exists()

    def first_known(self, keys: Iterable[str]) -> str | None:
        """Return the first of these keys that belongs to an unexpired session."""
        by_digest = {digest_of(key): key for key in keys}
        if not by_digest:
            return None
        sessions = Session.objects.filter(pk__in=by_digest, expire_date__gt=timezone.now())
        known = set(sessions.values_list("pk", flat=True))
        return next((key for digest, key in by_digest.items() if digest in known), None)

    def delete(self, session_key: str | None = None) -> None:
        Session.objects.filter(pk=digest_of(session_key) if session_key else self.digest).delete()

    def restart(self, key: str | None) -> None:
        """Become a new, empty session, under `key` if that is free. The old row is left alone."""
        self.clear()
        self._session_key = key if key and not self.exists(key) else token_hex(16)
        self.save(must_create=True)

    def get_session_cookie_age(self) -> int:
        return super().get_session_cookie_age() if auth.SESSION_KEY in self else _ANONYMOUS_SECONDS

    def create_model_instance(self, data: dict[str, Any]) -> Any:
        return Session(
            digest=self.digest,
            session_data=json.dumps(data),
            expire_date=self.get_expiry_date(),
            player_id=data.get(auth.SESSION_KEY),
            device=_device_name(self.user_agent),
        )


class AuthenticationMiddleware(middleware.AuthenticationMiddleware):
    """Sets `request.user` to the player that was read with the session, with no second query.

    Unlike Django's, it never deletes a session, so an account that is reopened finds its own again.
    """

    def process_request(self, request: HttpRequest) -> None:
        store = store_of(request)
        store.user_agent = request.META.get("HTTP_USER_AGENT", "")
        request.user = SimpleLazyObject(lambda: _user_of(store))  # type: ignore[assignment]

    def process_view(self, request: HttpRequest, *view_and_arguments: Any) -> HttpResponse | None:
        """Lead a browser that cannot play, because its account is closed, to where that is said."""
        route = request.resolver_match and request.resolver_match.view_name
        is_page = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
        if is_page and route not in _OPEN_WHILE_CLOSED and closed_holder_of(request):
            return redirect("sign-in")
        return None


def store_of(request: HttpRequest) -> SessionStore:
    return request.session  # type: ignore[return-value]


def digest_of(key: str) -> str:
    return sha256(key.encode()).hexdigest()


def holder_of(request: HttpRequest) -> Player | None:
    """Return the player whose session the browser sent, even if their account is closed."""
    store = store_of(request)
    return store.player if auth.SESSION_KEY in store else None


def closed_holder_of(request: HttpRequest) -> Player | None:
    """Return the closed account, which may be reopened, whose only key is the browser's cookie."""
    holder = holder_of(request)
    if holder and not (holder.is_active or holder.removed_at) and depends_on_cookies(holder):
        return holder
    return None


def log_in(request: HttpRequest, player: Player, *, is_proven: bool, key: str | None) -> None:
    """Make the browser's session `player`'s. If that takes a new session, it gets `key`.

    Two places may hold one cookie, as Safari and an iPhone's home-screen app do. So a session that
    is already the player's keeps its key, and another named player's session is not deleted.
    """
    store, holder = store_of(request), holder_of(request)
    # Whoever has a copy of the old key must not get into the admin site with it.
    opens_admin = is_proven and player.is_staff
    if _user_of(store) == player and not opens_admin and store.exists(store.session_key or ""):
        is_proven = was_proven(request)
    else:
        if holder in (None, player) or (holder and holder.is_guest):
            store.delete()
        store.restart(key)
    store.player = player
    # With these in place, Django's `login` neither deletes the session nor changes its key.
    store[auth.SESSION_KEY] = str(player.pk)
    store[auth.HASH_SESSION_KEY] = player.get_session_auth_hash()
    csrf_secret = request.META.get("CSRF_COOKIE")
    auth.login(request, player)
    # A script makes the guest and at once starts a game, when Safari may still show it the old
    # cookie. So the CSRF token changes only when there is an account to protect.
    if player.is_guest and csrf_secret:
        request.META["CSRF_COOKIE"] = csrf_secret
    if not is_proven:
        del store[auth.BACKEND_SESSION_KEY]


def was_proven(request: HttpRequest) -> bool:
    """Return whether the session began with a password or a sign-on, and not with a code.

    Only such a session names the backend that checked the sign-in.
    """
    return auth.BACKEND_SESSION_KEY in request.session


@prepared
def _unexpired_session(digest: str, now: datetime) -> QuerySet[Session]:
    sessions = Session.objects.filter(pk=digest, expire_date__gt=now)
    return sessions.select_related("player").defer("expire_date")


def _user_of(store: SessionStore) -> Player | AnonymousUser:
    password_hash, player = store.get(auth.HASH_SESSION_KEY), store.player
    # A session from before the first password has an empty hash, and outlives that password's
    # arrival. `services.set_password` deletes it when the password is replaced.
    if player and player.is_active and password_hash in ("", player.get_session_auth_hash()):
        return player
    return AnonymousUser()


def _device_name(user_agent: str) -> str:
    """Return a name such as "Firefox · Android", or an empty one for an unknown device."""
    parts = (
        next((name for mark, name in table.items() if mark in user_agent), None)
        for table in (_BROWSERS, _SYSTEMS)
    )
    return " · ".join(filter(None, parts))

"""Browser sessions that know their player. This module is Django's SESSION_ENGINE.

With a player column, one query finds a request's session and its player, and a player's sessions
can be listed and ended.
"""

from datetime import datetime
from typing import Any

from django.contrib import auth
from django.contrib.auth import middleware
from django.contrib.sessions.backends import db
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.functional import SimpleLazyObject

from acesup_site.accounts.models import Player, Session
from acesup_site.common.queries import prepared

# The key under which a session holds the digest of the form that signed it in.
FORM_KEY = "form"

# A session with no player holds only a sign-on or a password reset that is under way.
_ANONYMOUS_SECONDS = 24 * 3600
_MOST_KEPT_SIGNED_IN = 50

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
    """Django's database store, for our `Session` model.

    Django signs session data with the name of this class, so renaming it signs everyone out.
    """

    # The player that was read together with the session.
    player: Player | None = None
    # The User-Agent header of the request that is using the session.
    user_agent = ""

    @classmethod
    def get_model_class(cls) -> type[Session]:
        return Session

    def load(self) -> dict[str, Any]:
        for session in _unexpired_session(self.session_key, timezone.now()):
            self.player = session.player
            return self.decode(session.session_data)
        self._session_key = None
        return {}

    def get_session_cookie_age(self) -> int:
        return super().get_session_cookie_age() if auth.SESSION_KEY in self else _ANONYMOUS_SECONDS

    def create_model_instance(self, data: dict[str, Any]) -> Session:
        session: Any = super().create_model_instance(data)
        session.player_id = data.get(auth.SESSION_KEY)
        session.form_digest = data.get(FORM_KEY)
        session.device = _device_name(self.user_agent)
        return session  # type: ignore[no-any-return]


class AuthenticationMiddleware(middleware.AuthenticationMiddleware):
    """Sets `request.user` to the player that was read with the session, with no second query."""

    def process_request(self, request: HttpRequest) -> None:
        store: Any = request.session
        store.user_agent = request.META.get("HTTP_USER_AGENT", "")
        request.user = SimpleLazyObject(lambda: _user_of(request, store))  # type: ignore[assignment]


def keep_signed_in(player: Player) -> None:
    """Make the player's sessions valid for their new password, which would otherwise end them."""
    store = SessionStore()
    for session in player.sessions.order_by("-expire_date")[:_MOST_KEPT_SIGNED_IN]:
        data = session.get_decoded() | {auth.HASH_SESSION_KEY: player.get_session_auth_hash()}
        player.sessions.filter(pk=session.pk).update(session_data=store.encode(data))


@prepared
def _unexpired_session(key: str | None, now: datetime) -> QuerySet[Session]:
    sessions = Session.objects.filter(pk=key, expire_date__gt=now)
    return sessions.select_related("player").defer("expire_date")


def _user_of(request: HttpRequest, store: SessionStore) -> Any:
    signed_hash = store.get(auth.HASH_SESSION_KEY, "")
    player = store.player
    if (
        player
        and player.is_active
        and store.get(auth.SESSION_KEY) == str(player.pk)
        and constant_time_compare(signed_hash, player.get_session_auth_hash())
    ):
        return player
    # Django deals with visitors, closed accounts and sessions from before a change of password.
    return auth.get_user(request)


def _device_name(user_agent: str) -> str:
    """Return a name such as "Firefox · Android", or an empty one for an unknown device."""
    found = (
        next((name for mark, name in table.items() if mark in user_agent), None)
        for table in (_BROWSERS, _SYSTEMS)
    )
    return " · ".join(filter(None, found))

"""Remembering the links that a visitor opens, until the browser has a player to record them for.

They wait in a cookie, so a chat that fetches a link for its preview leaves nothing on the server.
"""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from common.pages import Handler
from common.players.selectors import viewer_of
from leaderboards.challenges.services import record_opened

COOKIE_AGE = timedelta(days=30)
_COOKIE = settings.SESSION_COOKIE_NAME.replace("sessionid", "challenges")
_MOST_CODES = 50


def remember_link(request: HttpRequest, response: HttpResponse, code: str) -> None:
    """Add a challenge's code to the visitor's cookie."""
    codes = ".".join(dict.fromkeys([code, *_codes(request)]))
    response.set_cookie(
        _COOKIE, codes, COOKIE_AGE, httponly=True, secure=request.is_secure(), samesite="Lax"
    )


def record_remembered_links(get_response: Handler) -> Handler:
    """Give the cookie's links to the browser's player, as soon as a request has made one."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if _COOKIE in request.COOKIES and (viewer := viewer_of(request)):
            record_opened(viewer, _codes(request))
            response.delete_cookie(_COOKIE)
        return response

    return middleware


def _codes(request: HttpRequest) -> list[str]:
    return [*filter(str.isalnum, request.COOKIES.get(_COOKIE, "").split("."))][:_MOST_CODES]

"""Sends one post to a chat. No error from here quotes the address, which is a secret."""

import json
import re
from contextlib import suppress
from http.client import HTTPException, InvalidURL
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import HTTPRedirectHandler, Request, build_opener

from common.jobs.jobs import GiveUp, TryAgain
from leaderboards.seasons.chat import problems
from leaderboards.seasons.chat.addresses import Service, address_to_post_to, is_allowed, service_of
from leaderboards.seasons.chat.markup import body_for

TIMEOUT = 10
_FORUM_NEEDS_A_THREAD = 220001
_SECONDS = re.compile(r"\d{1,12}(\.\d+)?")
# Discord's API gives `Retry-After` in seconds from version 8, and in milliseconds before it. An
# address with no version uses version 6.
_DISCORD_IN_SECONDS = re.compile(r"/api/v([89]|\d\d)/")


class _NoRedirects(HTTPRedirectHandler):
    def redirect_request(self, *args: Any, **kwargs: Any) -> None:
        return None


def send(url: str, text: str, site_url: str) -> bool:
    """Post a text, and return whether the chat confirmed it. Raises `TryAgain` or `GiveUp`.

    A chat that received a post, and then is slow to answer or hangs up, has nearly always shown it,
    so such a post counts as sent.
    """
    if not is_allowed(url):
        raise GiveUp(problems.NOT_ALLOWED)
    service = service_of(url)
    agent = f"DiscordBot ({site_url}, 1)"
    headers = {
        "Content-Type": "application/json",
        "User-Agent": agent if service is Service.DISCORD else "acesup-daily",
    }
    request = Request(
        address_to_post_to(url), json.dumps(body_for(service, text)).encode(), headers
    )
    try:
        build_opener(_NoRedirects).open(request, timeout=TIMEOUT).close()
    except HTTPError as error:
        with error:
            raise _refusal(url, error) from None
    except (URLError, InvalidURL, ValueError):
        raise TryAgain(problems.UNREACHABLE) from None
    except (OSError, HTTPException):
        # A failure to connect or to send is a URLError, so this one came after the post had left.
        return False
    return True


def _refusal(url: str, error: HTTPError) -> Exception:
    cause = problems.answered(error.code)
    if error.code in (408, 429) or error.code >= 500:
        return TryAgain(cause, after=_seconds_to_wait(url, error))
    with suppress(OSError, HTTPException, ValueError, TypeError, KeyError):
        if json.loads(error.read(2000))["code"] == _FORUM_NEEDS_A_THREAD:
            cause = problems.NEEDS_A_THREAD
    return GiveUp(cause)


def _seconds_to_wait(url: str, error: HTTPError) -> float:
    """Return the wait that the chat asked for, plus a second, or 0 if it asked for none."""
    if exact := _SECONDS.match(error.headers.get("X-RateLimit-Reset-After", "")):
        return float(exact[0]) + 1
    if not (asked := _SECONDS.match(error.headers.get("Retry-After", ""))):
        return 0
    is_in_ms = service_of(url) is Service.DISCORD and not _DISCORD_IN_SECONDS.search(url)
    return float(asked[0]) / (1000 if is_in_ms else 1) + 1

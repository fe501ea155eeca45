"""Sends one post to a chat. No error from here quotes the address, which is a secret."""

import json
import re
from contextlib import suppress

import requests

from common.jobs.jobs import GiveUp, TryAgain
from games.http import failed_to_connect, new_session
from leaderboards.seasons.chat import problems
from leaderboards.seasons.chat.addresses import Service, address_to_post_to, is_allowed, service_of
from leaderboards.seasons.chat.markup import body_for

TIMEOUT = 10
_FORUM_NEEDS_A_THREAD = 220001
_SECONDS = re.compile(r"\d{1,12}(\.\d+)?")
# Discord's API gives `Retry-After` in seconds from version 8, and in milliseconds before it. An
# address with no version uses version 6.
_DISCORD_IN_SECONDS = re.compile(r"/api/v([89]|\d\d)/")


def send(url: str, text: str, site_url: str) -> bool:
    """Post a text, and return whether the chat confirmed it. Raises `TryAgain` or `GiveUp`.

    A chat that received a post, and then is slow to answer or hangs up, has nearly always shown it,
    so such a post counts as sent.
    """
    if not is_allowed(url):
        raise GiveUp(problems.NOT_ALLOWED)
    service = service_of(url)
    agent = f"DiscordBot ({site_url}, 1)"
    with new_session() as http:
        try:
            response = http.post(
                address_to_post_to(url),
                json=body_for(service, text),
                headers={"User-Agent": agent if service is Service.DISCORD else "acesup-daily"},
                timeout=TIMEOUT,
                allow_redirects=False,
                stream=True,
            )
        except (requests.RequestException, ValueError) as error:
            if isinstance(error, ValueError) or failed_to_connect(error):
                raise TryAgain(problems.UNREACHABLE) from None
            return False
        with response:
            if response.status_code >= 300:
                raise _refusal(url, response)
    return True


def _refusal(url: str, response: requests.Response) -> Exception:
    cause = problems.answered(response.status_code)
    if response.status_code in (408, 429) or response.status_code >= 500:
        return TryAgain(cause, after=_seconds_to_wait(url, response))
    with suppress(requests.RequestException, ValueError, TypeError, KeyError):
        if json.loads(next(response.iter_content(2000), b""))["code"] == _FORUM_NEEDS_A_THREAD:
            cause = problems.NEEDS_A_THREAD
    return GiveUp(cause)


def _seconds_to_wait(url: str, response: requests.Response) -> float:
    """Return the wait that the chat asked for, plus a second, or 0 if it asked for none."""
    if exact := _SECONDS.match(response.headers.get("X-RateLimit-Reset-After", "")):
        return float(exact[0]) + 1
    if not (asked := _SECONDS.match(response.headers.get("Retry-After", ""))):
        return 0
    is_in_ms = service_of(url) is Service.DISCORD and not _DISCORD_IN_SECONDS.search(url)
    return float(asked[0]) / (1000 if is_in_ms else 1) + 1

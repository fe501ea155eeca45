"""Runs a request again when its view has raised `NotYet`.

Under `serve`, `asgi` does the waiting in the event loop. Under any other server the middleware
does it, in the request's own thread.
"""

import time
from collections.abc import Iterator

from django.conf import settings
from django.http import HttpResponseBase

# Keys of `request.META`.
SERVER_WAITS = "acesup.server_waits"
IS_RETRY = "acesup.is_retry"

_FIRST_PAUSE, _LONGEST_PAUSE = 0.25, 2.0


def ask_for_retry(response: HttpResponseBase) -> None:
    """Mark a response as one to send only if running the request again does no better."""
    vars(response)["asks_for_retry"] = True


def asks_for_retry(response: HttpResponseBase) -> bool:
    return "asks_for_retry" in vars(response)


def pauses() -> Iterator[float]:
    """Yield the seconds to sleep before each retry, until the request has waited long enough."""
    deadline, pause = time.monotonic() + settings.ACESUP_SECONDS_TO_WAIT, _FIRST_PAUSE
    while time.monotonic() < deadline:
        yield pause
        pause = min(1.5 * pause, _LONGEST_PAUSE)

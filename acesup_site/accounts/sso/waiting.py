"""Limits how long, and how many, requests wait for the sign-on provider."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from threading import Event, Lock
from typing import TypeVar

from acesup_site.accounts.sso.claims import NoAnswer

Result = TypeVar("Result")

SECONDS_TO_ANSWER: float = 5

# A socket's timeout covers neither a name look-up nor an answer that trickles in, so the calls run
# in these threads, and the request stops waiting for them when its time is up.
_threads = ThreadPoolExecutor(4, "sign-on")
_is_silent = Event()
_retrying = Lock()


def ask_provider(call: Callable[[], Result]) -> Result:
    """Return the result of `call`, or raise `NoAnswer` if it takes over five seconds.

    After a call has timed out, only one request at a time waits for the provider, until it answers
    again. The others fail at once, which keeps the threads free for people with passwords.
    """
    if not _is_silent.is_set():
        return _wait_for(call)
    if not _retrying.acquire(blocking=False):
        raise NoAnswer("an earlier request timed out, and another is trying again.")
    try:
        return _wait_for(call)
    finally:
        _retrying.release()


def _wait_for(call: Callable[[], Result]) -> Result:
    future = _threads.submit(copy_context().run, call)
    try:
        error = future.exception(SECONDS_TO_ANSWER)
    except TimeoutError:
        future.cancel()
        error = NoAnswer(f"nothing came within {SECONDS_TO_ANSWER} seconds.")
    if isinstance(error, NoAnswer):
        _is_silent.set()
        raise error
    _is_silent.clear()
    return future.result()

"""The application that `serve` runs. Django answers in a few threads, and the event loop waits.

No thread is held while a body arrives, a client is slow to read, or a view's `NotYet` is waited
out. Django's own ASGI handler is not used because it starts a thread, and so a database connection,
for every request. Over WSGI, granian would pass on a cut-off chunked body as if it were whole.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from typing import Any, TypeVar

import django
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.core.signals import request_started
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import Resolver404, ResolverMatch, resolve, set_script_prefix
from whitenoise.middleware import WhiteNoiseFileResponse

django.setup()

from acesup_site.web.context import within_site  # noqa: E402
from acesup_site.web.errors import RETRY_ATTRIBUTE  # noqa: E402
from acesup_site.web.limits.throttling import IS_RETRY  # noqa: E402
from acesup_site.web.middleware import IS_MALFORMED  # noqa: E402
from common.policies import Pool, policy_of  # noqa: E402

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Result = TypeVar("Result")

_SECONDS_FOR_A_BODY = 30
_FIRST_PAUSE, _LONGEST_PAUSE = 0.25, 2.0

_MAIN_POOL = ThreadPoolExecutor(4, "request")
# Each kind of slow work has a pool, so that a sign-on provider that hangs does not stop downloads.
# Work in Python holds the interpreter's lock, so a second thread would only slow the others.
_SLOW_POOLS: dict[Pool, Executor] = {
    "sign-on": ThreadPoolExecutor(4, "sign-on"),
    "password": ThreadPoolExecutor(1, "password"),
    "long work": ThreadPoolExecutor(1, "long work"),
}

# An address is resolved to choose its pool, and again for Django. A game's saves all share one.
_resolve = lru_cache(maxsize=256)(resolve)


class _Handler(BaseHandler):
    def resolve_request(self, request: HttpRequest) -> ResolverMatch:
        request.resolver_match = _resolve(request.path_info)
        return request.resolver_match


_handler = _Handler()
_handler.load_middleware()


async def application(scope: Message, receive: Receive, send: Send) -> None:
    body, length = await _read_body(scope, receive)
    meta = {"CONTENT_LENGTH": str(length)}
    pool = _pool(scope)
    response = await _run(pool, _respond, scope, body, meta)
    if hasattr(response, RETRY_ATTRIBUTE):
        gone = _disconnection(receive)
        deadline, pause = time.monotonic() + settings.ACESUP_SECONDS_TO_WAIT, _FIRST_PAUSE
        while hasattr(response, RETRY_ATTRIBUTE) and time.monotonic() < deadline:
            await asyncio.sleep(pause)
            pause = min(1.5 * pause, _LONGEST_PAUSE)
            if gone.done():
                return
            response = await _run(pool, _respond, scope, body, meta | {IS_RETRY: True})
        gone.cancel()
    await send(_head(response))
    if response.streaming:
        await _stream(pool, response, receive, send)
    else:
        await send(_body(response.content))


async def _read_body(scope: Message, receive: Receive) -> tuple[bytes, int]:
    """Return the request's body, and the length that Django is to be told.

    If the body was cut off, the length is greater than the body's, so the middleware refuses it.
    """
    headers = dict(scope["headers"])
    most, declared = settings.DATA_UPLOAD_MAX_MEMORY_SIZE, int(headers.get(b"content-length", 0))
    body = b""
    # Asking granian for a GET's empty body would cost a quarter of a simple request.
    if declared > most or (not declared and scope["method"] in ("GET", "HEAD")):
        return body, declared
    with suppress(TimeoutError):
        async with asyncio.timeout(_SECONDS_FOR_A_BODY):
            while len(body) <= most and (message := await receive())["type"] == "http.request":
                body += message.get("body", b"")
                if not message.get("more_body"):
                    return body, max(declared, len(body))
    return body, len(body) + 1


def _pool(scope: Message) -> Executor:
    try:
        pools = policy_of(_resolve(within_site(scope["path"])).func).pools
    except Resolver404:
        return _MAIN_POOL
    name = pools.get("GET" if scope["method"] == "HEAD" else scope["method"])
    return _SLOW_POOLS[name] if name else _MAIN_POOL


async def _run(pool: Executor, function: Callable[..., Result], *arguments: Any) -> Result:
    """Call a function in one of the pool's threads."""

    def call() -> Result:
        set_script_prefix(settings.FORCE_SCRIPT_NAME or "/")
        try:
            return function(*arguments)
        finally:
            # A PostgreSQL server has few connections, so the seldom-used threads keep none.
            if pool is not _MAIN_POOL and connection.vendor == "postgresql":
                connection.close()

    return await asyncio.get_running_loop().run_in_executor(pool, call)


def _respond(scope: Message, body: bytes, meta: Message) -> Any:
    """Have Django answer a request. The caller must close a streaming response."""
    request_started.send(BaseHandler)
    scope = {**scope, "path": (settings.FORCE_SCRIPT_NAME or "") + within_site(scope["path"])}
    try:
        request = ASGIRequest(scope, BytesIO(body))
    except ValueError:
        headers = [(name, value) for name, value in scope["headers"] if name != b"content-type"]
        request = ASGIRequest({**scope, "headers": headers, "query_string": b""}, BytesIO())
        request.META[IS_MALFORMED] = True
    request.META.update(meta)
    # HTTP/2 may send each cookie in a field of its own, and Django would join those with commas.
    if cookies := [value for name, value in scope["headers"] if name == b"cookie"]:
        request.META["HTTP_COOKIE"] = b"; ".join(cookies).decode("latin-1")
    response = _handler.get_response(request)
    # A static file is small, and streaming it would cost a change of thread for every 4 KB.
    if isinstance(response, WhiteNoiseFileResponse) and response.status_code == 200:
        response = HttpResponse(response, headers=response.headers)
    if not response.streaming:
        response.close()
    return response


async def _stream(pool: Executor, response: Any, receive: Receive, send: Send) -> None:
    """Make and send a download one part at a time, for as long as the client is there.

    Other requests use the thread between two parts, so a download must keep no cursor open.
    """
    parts, gone = filter(None, response), _disconnection(receive)
    try:
        while not gone.done() and (part := await _run(pool, next, parts, b"")):
            await send(_body(part, more=True))
        await send(_body(b""))
    finally:
        gone.cancel()
        await _run(pool, response.close)


def _disconnection(receive: Receive) -> asyncio.Task[None]:
    """Start a task that ends when the client has gone. granian's `send` does not report that."""

    async def wait() -> None:
        while (await receive())["type"] != "http.disconnect":
            await asyncio.sleep(0)

    return asyncio.create_task(wait())


def _head(response: HttpResponseBase) -> Message:
    cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
    headers = [
        (name.encode(), value.encode("latin-1")) for name, value in [*response.items(), *cookies]
    ]
    return {"type": "http.response.start", "status": response.status_code, "headers": headers}


def _body(content: bytes, *, more: bool = False) -> Message:
    return {"type": "http.response.body", "body": content, "more_body": more}

"""What `serve` runs: bodies are read in an event loop, and Django answers in a few threads.

Over WSGI, granian passes a cut-off chunked body on as whole, and a stalled one holds a thread.
Django's own ASGI handler starts a thread, and so a database connection, for every request.
"""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from io import BytesIO
from typing import Any

import django
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.core.signals import request_started
from django.http import HttpResponseBase
from django.urls import set_script_prefix

from acesup_site.web.context import within_site

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

_SECONDS_FOR_A_BODY = 30

django.setup()
_handler = BaseHandler()
_handler.load_middleware()
# A few, so that one password hash or long download does not hold up a process.
_threads = ThreadPoolExecutor(4)


async def application(scope: Message, receive: Receive, send: Send) -> None:
    body, length = await _read_body(dict(scope["headers"]), receive)
    loop = asyncio.get_running_loop()

    def send_from_thread(message: Message) -> None:
        async def sending() -> None:
            await send(message)

        asyncio.run_coroutine_threadsafe(sending(), loop).result()

    def answer() -> list[Message]:
        request_started.send(BaseHandler)
        set_script_prefix(settings.FORCE_SCRIPT_NAME or "/")
        path = (settings.FORCE_SCRIPT_NAME or "") + within_site(scope["path"])
        request = ASGIRequest({**scope, "path": path}, BytesIO(body))
        request.META["CONTENT_LENGTH"] = str(length)
        response: Any = _handler.get_response(request)
        with closing(response):
            if not response.streaming:
                return [_head(response), _body(response.content)]
            # A stream may read the database, whose connection belongs to this thread.
            send_from_thread(_head(response))
            for part in filter(None, response):
                send_from_thread(_body(part, more=True))
            return [_body(b"")]

    for message in await loop.run_in_executor(_threads, answer):
        await send(message)


async def _read_body(headers: dict[bytes, bytes], receive: Receive) -> tuple[bytes, int]:
    """What arrived, and the least that was meant to. The middleware refuses a difference."""
    most, declared = settings.DATA_UPLOAD_MAX_MEMORY_SIZE, int(headers.get(b"content-length", 0))
    body = b""
    if declared > most:
        return body, declared
    with suppress(TimeoutError):
        async with asyncio.timeout(_SECONDS_FOR_A_BODY):
            while len(body) <= most and (message := await receive())["type"] == "http.request":
                body += message.get("body", b"")
                if not message.get("more_body"):
                    return body, max(declared, len(body))
    return body, len(body) + 1


def _head(response: HttpResponseBase) -> Message:
    cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
    headers = [
        (name.encode(), value.encode("latin-1")) for name, value in [*response.items(), *cookies]
    ]
    return {"type": "http.response.start", "status": response.status_code, "headers": headers}


def _body(content: bytes, *, more: bool = False) -> Message:
    return {"type": "http.response.body", "body": content, "more_body": more}

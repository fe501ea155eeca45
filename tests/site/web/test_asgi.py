"""Waiting, downloads and malformed requests, through the ASGI application."""

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.http import HttpResponse, JsonResponse, StreamingHttpResponse
from django.urls import path
from rest_framework.decorators import api_view, permission_classes
from rest_framework.response import Response

from acesup_site import asgi, urls
from common.errors import NotYet
from common.limits import MINUTE, Limit
from common.policies import rate_limit, thread_pool
from tests.support.client import error_of

pytestmark = pytest.mark.urls(__name__)

tries, parts_made, is_ready = [], [], threading.Event()


def page(request):
    raise NotYet("The deal is being shuffled.")


@rate_limit("POST", Limit("once", "tries", 1, MINUTE, "address"))
@api_view(["POST"])
@permission_classes([])
def route(request):
    tries.append(request.data)
    if len(tries) < 2 or not is_ready.is_set():
        raise NotYet("The deal is being shuffled.")
    return Response(request.data)


@thread_pool("GET", "sign-on")
def thread(request):
    return HttpResponse(threading.current_thread().name)


@thread_pool("GET", "long work")
def download(request):
    def parts():
        for number in range(1000):
            parts_made.append(number)
            yield b"part"

    return StreamingHttpResponse(parts())


def cookies(request):
    return JsonResponse(request.COOKIES)


urlpatterns = [
    path("cookies/", cookies),
    path("shuffling/", page),
    path("api/shuffling/", route),
    path("download/", download),
    path("thread/", thread),
    *urls.urlpatterns,
]


@pytest.fixture(autouse=True)
def fresh(settings):
    settings.ACESUP_SECONDS_TO_WAIT = 30
    for state in (tries, parts_made, is_ready):
        state.clear()


class Caller:
    """A client of the ASGI application, who can stop reading or go away."""

    def __init__(
        self, address, method="GET", body=b"", kind=b"application/json", *, reads=True, headers=()
    ):
        self.sent, self.reads, self.inbox = [], asyncio.Event(), asyncio.Queue()
        if reads:
            self.reads.set()
        self.inbox.put_nowait({"type": "http.request", "body": body})
        headers = [(b"host", b"testserver"), (b"content-type", kind), *headers]
        scope = {"method": method, "path": address, "headers": headers}
        self.task = asyncio.create_task(asgi.application(scope, self.inbox.get, self._send))

    async def _send(self, message):
        self.sent.append(message)
        if message.get("more_body"):
            await self.reads.wait()

    def leave(self):
        self.inbox.put_nowait({"type": "http.disconnect"})
        self.reads.set()

    async def answer(self):
        await asyncio.wait_for(self.task, 20)
        return self.sent[0]["status"], b"".join(each["body"] for each in self.sent[1:])


def run(scenario):
    """In a thread, because Playwright may be running an event loop in this one."""
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, scenario()).result()


def test_a_page_says_what_it_waits_for_and_reloads(db, client):
    waiting = client.get("/shuffling/")
    assert (waiting.status_code, waiting["Refresh"]) == (202, "2")
    assert "The deal is being shuffled." in waiting.text


@pytest.mark.django_db(transaction=True)
def test_a_client_that_waits_is_counted_once(settings):
    settings.ACESUP_RATE_LIMITS = True
    is_ready.set()

    async def scenario():
        status, body = await Caller("/api/shuffling/", "POST", b'{"moves": "d"}').answer()
        assert (status, json.loads(body), len(tries)) == (200, {"moves": "d"}, 2)

    run(scenario)


def test_a_client_that_has_waited_too_long_is_told_to_come_back(client, settings, caplog):
    settings.ACESUP_SECONDS_TO_WAIT = 0
    answer = client.post("/api/shuffling/", {}, content_type="application/json")
    assert (error_of(answer), answer["Retry-After"]) == ((503, "unavailable"), "3")
    assert not caplog.records


def test_waiting_clients_hold_no_thread():
    async def scenario():
        callers = [Caller("/api/shuffling/", "POST", b'{"n": %d}' % n) for n in range(20)]
        assert (await Caller("/healthz").answer())[0] == 200
        assert not any(caller.sent for caller in callers)
        callers[0].leave()
        is_ready.set()
        for number, caller in enumerate(callers[1:], start=1):
            assert json.loads((await caller.answer())[1]) == {"n": number}
        await callers[0].task
        assert not callers[0].sent

    run(scenario)


def test_paused_downloads_hold_no_thread_and_cancelled_ones_stop():
    async def scenario():
        paused = [Caller("/download/", reads=False) for _ in range(12)]
        assert await Caller("/download/").answer() == (200, b"part" * 1000)
        for caller in paused:
            caller.leave()
            await caller.answer()
        assert len(parts_made) <= 1000 + 2 * len(paused)

    run(scenario)


def test_a_slow_route_runs_in_its_own_pool():
    async def scenario():
        assert (await Caller("/thread/").answer())[1].startswith(b"sign-on")

    run(scenario)


@pytest.mark.parametrize(
    "kind", ["text/plain; a*=x''%ff", "text/plain; charset=hex", "text/plain; charset=idna"]
)
@pytest.mark.django_db(transaction=True)
def test_a_malformed_content_type_is_a_400(kind):
    async def scenario():
        status, body = await Caller("/api/v1/check/", "POST", b"d", kind.encode()).answer()
        assert (status, json.loads(body)["code"]) == (400, "bad_request")

    run(scenario)


@pytest.mark.django_db(transaction=True)
def test_cookies_that_come_in_separate_fields_are_all_read():
    async def scenario():
        fields = [(b"cookie", b"a=1"), (b"cookie", b"b=2; c=3")]
        _, body = await Caller("/cookies/", headers=fields).answer()
        assert json.loads(body) == {"a": "1", "b": "2", "c": "3"}

    run(scenario)


def test_a_static_file_is_sent_in_one_piece():
    async def scenario():
        caller = Caller("/static/games/css/base.css")
        assert await caller.answer() == (200, Path(finders.find("games/css/base.css")).read_bytes())
        head, _body = caller.sent
        assert dict(head["headers"])[b"Content-Type"].startswith(b"text/css")

    run(scenario)

import os
import shutil
import threading
import time

import pytest
from django.conf import settings
from django.core.signals import request_finished, request_started

from tests.browser.table import TablePage
from tests.support.factories import browser_of
from tests.support.processes import wait_for

CHROMIUM = shutil.which(os.environ.get("CHROMIUM", "chromium")) or shutil.which("chromium-browser")


@pytest.fixture(scope="session")
def browser(playwright):
    if not CHROMIUM:
        pytest.skip("Chromium is not installed; set CHROMIUM to its path if it is")
    browser = playwright.chromium.launch(executable_path=CHROMIUM)
    yield browser
    browser.close()


@pytest.fixture
def drained_server(live_server, transactional_db):
    """Waits out the server's last requests, which would deadlock with emptying the tables."""
    busy = set()

    def started(**kwargs):
        busy.add(threading.get_ident())

    def finished(**kwargs):
        busy.discard(threading.get_ident())

    request_started.connect(started)
    request_finished.connect(finished)
    yield live_server
    # A save outlives its page, so one may still be on its way.
    for _ in range(3):
        time.sleep(0.1)
        wait_for(lambda: not busy)
    request_started.disconnect(started)
    request_finished.disconnect(finished)


@pytest.fixture
def new_device(browser, drained_server, deal):
    """Opens a phone's browser. A script error or a breach of the CSP in it fails the test."""
    contexts, errors = [], []

    def new_device(player=None, **options):
        phone = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
        context = browser.new_context(base_url=drained_server.url, **(phone | options))
        contexts.append(context)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", lambda line: "Security Policy" in line.text and errors.append(line))
        if player:
            key = browser_of(player).session.session_key
            cookie = {"name": settings.SESSION_COOKIE_NAME, "value": key}
            context.add_cookies([cookie | {"url": drained_server.url}])
        return context.new_page()

    yield new_device
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def table(new_device):
    return TablePage(new_device()).open()

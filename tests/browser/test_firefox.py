"""Plays in Firefox over WebDriver BiDi, which it speaks with no driver."""

import json
import os
import shutil
import subprocess
from contextlib import closing

import pytest
from selenium.webdriver.remote.websocket_connection import WebSocketConnection

from games.models import Game
from tests.browser.table import BETWEEN_DEALS, BETWEEN_TAPS
from tests.support.factories import PASSWORD, clearing
from tests.support.processes import wait_for

pytestmark = pytest.mark.slow

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
SHOWN = """(selector, text) => [...document.querySelectorAll(selector)].find(
    (each) => each.checkVisibility() && each.innerText.includes(text))"""


@pytest.fixture
def firefox(drained_server, tmp_path):
    """A script error or a breach of the CSP in this browser fails the test."""
    if not FIREFOX:
        pytest.skip("Firefox is not installed")
    command = [FIREFOX, "--headless", "--profile", tmp_path, "--remote-debugging-port=0"]
    with subprocess.Popen(command, env=os.environ | {"HOME": str(tmp_path)}) as process:
        try:
            address = tmp_path / "WebDriverBiDiServer.json"
            server = json.loads(wait_for(lambda: address.exists() and address.read_text()))
            url = f"ws://{server['ws_host']}:{server['ws_port']}/session"
            with closing(WebSocketConnection(url, timeout=90, interval=0.01)) as connection:
                browser = Firefox(connection, drained_server.url)
                yield browser
        finally:
            process.terminate()
    assert not browser.errors


class Firefox:
    def __init__(self, connection, site):
        self.connection, self.site, self.errors, self._last = connection, site, [], None
        self.send("session.new", capabilities={})
        self.tab = self.send("browsingContext.create", type="tab")["context"]
        screen = {"width": 450, "height": 800}
        self.send("browsingContext.setViewport", context=self.tab, viewport=screen)
        connection.callbacks["log.entryAdded"] = [
            lambda entry: entry["level"] == "error" and self.errors.append(entry["text"])
        ]
        self.send("session.subscribe", events=["log.entryAdded"], contexts=[self.tab])

    def send(self, method, **params):
        reply = self.connection.send_cmd(method, params)
        if "error" in reply:
            raise ConnectionError(reply["message"])
        return reply["result"]

    def evaluate(self, expression):
        tab = {"context": self.tab}
        answer = self.send("script.evaluate", expression=expression, target=tab, awaitPromise=True)
        return answer["result"]

    def open(self, address):
        url = self.site + address
        self.send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def shown(self, selector, text=""):
        return self.evaluate(f"({SHOWN})(...{json.dumps([selector, text])})").get("sharedId")

    def find(self, selector, text=""):
        return wait_for(lambda: self.shown(selector, text), 30)

    def box(self, selector):
        measure = f"JSON.stringify(document.querySelector({selector!r}).getBoundingClientRect())"
        return json.loads(self.evaluate(measure)["value"])

    def perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self.send("input.performActions", context=self.tab, actions=[source])

    def click(self, selector, text="", pause=0):
        origin = {"type": "element", "element": {"sharedId": self.find(selector, text)}}
        move = {"type": "pointerMove", "x": 0, "y": 0, "origin": origin}
        click = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.perform("pointer", [{"type": "pause", "duration": pause}, move, *click])

    def type(self, selector, text):
        self.click(selector)
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.perform("key", keys)

    def press(self, key):
        pause = (BETWEEN_DEALS if key == "D" else BETWEEN_TAPS) * (key == self._last)
        self._last = key
        self.click(f'[aria-keyshortcuts="{key}"]', pause=pause)

    def play(self, moves):
        for move in moves:
            self.press(move[1:2] or "D")
            if move == "d":
                if self.shown("#message.tip", "Draw again"):
                    self.press("D")
                self.find('#stock[aria-busy="false"]')
            elif self.shown(".card.lifted"):
                self.press(move[-1])


def test_a_whole_game_a_reload_and_sign_up(firefox, deal):
    win = clearing(48)
    firefox.open("/")
    firefox.find("#message", "to discard it")
    card, tip = firefox.box(".card.marked"), firefox.box("#message")
    assert 1.38 < card["height"] / card["width"] < 1.58
    assert 0 < tip["y"] - card["y"] - card["height"] < 20
    firefox.play(win[:30])
    firefox.open("/")
    firefox.find("#cleared b", str(sum(move[0] == "x" for move in win[:30])))
    firefox.play(win[30:])
    firefox.find("#result", "You won")
    assert Game.objects.get().moves.split() == win

    firefox.click("#result a", "Choose a name")
    firefox.type("#id_username", "wren")
    firefox.type("#id_password", PASSWORD)
    firefox.click("main button", "Sign up")
    firefox.find(".rows .me", "wren")

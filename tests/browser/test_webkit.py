"""Plays in WebKit, the engine of every iPhone's browser, on a virtual screen."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

from games.models import Game
from tests.browser.table import BETWEEN_DEALS, BETWEEN_TAPS
from tests.support.factories import PASSWORD, clearing

pytestmark = pytest.mark.slow


@pytest.fixture
def webkit(drained_server, tmp_path):
    with running_webkit(drained_server.url, tmp_path) as browser:
        yield browser


@contextmanager
def running_webkit(site, home):
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("webkit2gtk-driver and xvfb are not installed")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "800x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(home)}
            service = webdriver.WebKitGTKService(
                shutil.which("WebKitWebDriver"), env=os.environ | display
            )
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service=service) as driver:
                driver.set_window_size(450, 900)
                yield Browser(driver, site)
        finally:
            screen.terminate()


class Browser:
    def __init__(self, driver, site):
        self.driver, self.site, self._last = driver, site, None

    def open(self, address):
        self.driver.get(self.site + address)

    def find(self, selector, text=""):
        def shown(driver):
            found = driver.find_elements("css selector", selector)
            return next((each for each in found if each.is_displayed() and text in each.text), None)

        ignored = [StaleElementReferenceException]
        return WebDriverWait(self.driver, 30, 0.05, ignored).until(shown, f"{selector} {text}")

    def box(self, selector):
        measure = "return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()"
        return self.driver.execute_script(measure, selector)

    def has(self, selector):
        return bool(self.driver.find_elements("css selector", selector))

    def press(self, key):
        pause = (BETWEEN_DEALS if key == "D" else BETWEEN_TAPS) / 1000 * (key == self._last)
        button, self._last = self.find(f'[aria-keyshortcuts="{key}"]'), key
        webdriver.ActionChains(self.driver, duration=0).pause(pause).click(button).perform()

    def play(self, moves):
        for move in moves:
            self.press(move[1:2] or "D")
            if move == "d":
                if self.has("#message.tip") and "Draw again" in self.find("#message").text:
                    self.press("D")
                self.find('#stock[aria-busy="false"]')
            elif self.has(".card.lifted"):
                self.press(move[-1])


def test_a_whole_game_a_reload_sign_up_and_a_log_upload(webkit, deal, tmp_path):
    win = clearing(48)
    webkit.open("/")
    webkit.find("#message", "to discard it")
    card, tip = webkit.box(".card.marked"), webkit.box("#message")
    assert 1.38 < card["height"] / card["width"] < 1.58
    assert 0 < tip["y"] - card["y"] - card["height"] < 20
    webkit.play(win[:30])
    webkit.driver.refresh()
    webkit.find("#cleared b", str(sum(move[0] == "x" for move in win[:30])))
    webkit.play(win[30:])
    webkit.find("#result", "You won")
    assert Game.objects.get().moves.split() == win

    webkit.find("#result a", "Choose a name").click()
    webkit.find("#id_username").send_keys("wren")
    webkit.find("#id_password").send_keys(PASSWORD)
    webkit.find("main button", "Sign up").click()
    webkit.find(".rows .me", "wren")

    log = tmp_path / "log.txt"
    log.write_text("# number: 7\r\n# rules: standard\r\nd d d\r\n", encoding="utf-8-sig")
    # A click could miss, since the driver does not scroll its target out from under the sections.
    webkit.find(".footer a", "For developers").send_keys(Keys.ENTER)
    webkit.find("main a", "Check a game").send_keys(Keys.ENTER)
    webkit.find("input[type=file]").send_keys(str(log))
    webkit.find("main button", "Check and watch").send_keys(Keys.ENTER)
    webkit.find("[data-card]")
    assert webkit.find("#scrub").get_attribute("max") == "3"

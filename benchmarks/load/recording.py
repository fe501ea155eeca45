"""Has Chromium visit a site as a player does, and notes the requests that it makes."""

import random
import re

from playwright.sync_api import Browser, Page

from benchmarks.habits import CARELESS
from benchmarks.page import IS_STORED
from benchmarks.relay import Transfer, counting_relay
from games.engine import STANDARD, Deck, tokens
from tests.support.processes import Site, wait_for

NEWCOMER, RETURNING = "newcomer", "returning player"
# A player's pace, in milliseconds. Every so many moves, they stop to think.
_TAP, _THOUGHT, _MOVES_BETWEEN_THOUGHTS = 700, 6000, 20

# Leaves the browser as it is on the next day: all that it stored is a day older, and it is signed
# in as a player who has yet to play.
_NEXT_DAY = """async () => {
    const token = document.cookie.match(/csrftoken\\w*=(\\w+)/)[1];
    await fetch("/api/v1/guests/", { method: "POST", headers: { "X-CSRFToken": token } });
    const page = new DOMParser().parseFromString(await (await fetch("/")).text(), "text/html");
    const { account } = page.documentElement.dataset;
    for (const key of Object.keys(localStorage)) if (/game:/.test(key)) delete localStorage[key];
    const puzzles = JSON.parse(localStorage["acesup:puzzles:/"]);
    const fetchedAt = puzzles.fetchedAt - 24 * 3600 * 1000;
    localStorage["acesup:puzzles:/"] = JSON.stringify({ ...puzzles, account, fetchedAt });
}"""


def _visit(page: Page, address: str, deck: Deck) -> None:
    """Open the front page, play the deal, wait for the result's marks and look at the board."""
    page.goto(address)
    wait_for(lambda: page.evaluate(IS_STORED))
    moves = tokens(CARELESS.play(deck, STANDARD, random.Random(0))[1])
    for count, move in enumerate(moves, start=1):
        page.wait_for_timeout(_TAP if count % _MOVES_BETWEEN_THOUGHTS else _THOUGHT)
        page.wait_for_selector("#stock[aria-busy=false]")
        page.keyboard.press("d" if move == "d" else move[1])
        if page.locator(".card.lifted").count():
            page.keyboard.press(move[-1])
    page.wait_for_timeout(_TAP)
    # A lost game stays open for an undo, until the stock is tapped.
    if not page.is_visible("#result"):
        page.dispatch_event("#stock", "click")
    page.wait_for_selector("#result-marks:not([data-pending])", state="attached")
    page.click("#result .rank a")
    page.wait_for_timeout(3000)


def record(browser: Browser, site: Site, deck: Deck) -> dict[str, list[Transfer]]:
    """Return the requests of a new browser's visit, and of its visit on another day."""
    with (
        counting_relay(site) as (address, transfers),
        browser.new_context(
            viewport={"width": 360, "height": 640}, reduced_motion="reduce"
        ) as context,
    ):
        page = context.new_page()
        _visit(page, address, deck)
        first = transfers.copy()
        context.clear_cookies(name=re.compile("^sessionid"))
        page.evaluate(_NEXT_DAY)
        transfers.clear()
        _visit(page, address, deck)
        return {NEWCOMER: first, RETURNING: transfers.copy()}

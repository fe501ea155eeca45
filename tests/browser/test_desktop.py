"""The table on a wide screen: what lines up, and Cards to come as a panel."""

from unittest.mock import patch

import pytest
from playwright.sync_api import expect

from games.puzzles import bank
from tests.browser.layout import misplaced_text, overlap
from tests.browser.pages import check
from tests.browser.table import LAPTOP, TablePage
from tests.support.factories import DECK, dealing

pytestmark = pytest.mark.slow

SCREENS = ((1024, 768), (1366, 768), (1920, 1080))


def edges(page, selector):
    return page.locator(selector).first.evaluate("part => part.getBoundingClientRect().toJSON()")


@pytest.mark.parametrize("address", ["/", "/puzzles/", "/learn/"])
def test_the_heading_the_piles_the_stock_and_the_masthead_share_their_lines(new_device, address):
    page = new_device(**LAPTOP, locale="de", reduced_motion="reduce")
    # A puzzle with a very tall pile has cards that are narrower than their columns.
    with patch("games.puzzles.api.choose", return_value=[bank.entry(1171)]):
        page.goto(address)
        expect(page.locator("#message")).not_to_be_empty()
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        card, stock, heading = (edges(page, each) for each in ("[data-card]", "#stock", "h1"))
        assert card["top"] - edges(page, ".masthead")["bottom"] < 40
        for one, other in (
            (stock["top"], card["top"]),
            (heading["top"], card["top"]),
            (heading["left"], edges(page, ".brand")["left"]),
            (heading["left"], edges(page, ".tools :is(a, .icon):visible")["left"]),
            (card["left"], edges(page, ".sections span")["left"]),
            (edges(page, ".dock")["right"], edges(page, "[popovertarget] span")["right"]),
        ):
            assert one == pytest.approx(other, abs=5)
        message = page.locator("#message").bounding_box()
        cards = page.locator("[data-card]").all()
        assert not any(overlap(message, each.bounding_box()) for each in cards)
        assert misplaced_text(page.locator("main")) == []
        assert page.evaluate("document.documentElement.scrollHeight") == height
    check(page)


def test_cards_to_come_stays_open_follows_the_game_and_remembers_being_closed(new_device):
    table = TablePage(page := new_device(**LAPTOP)).open()
    table.by_keyboard = True
    panel, button = page.locator("#unseen-panel"), page.locator("#show-unseen")
    ranks = panel.locator("span:not(:empty):visible")
    expect(ranks).to_have_count(len(DECK[4:]))
    table.play(dealing(1))
    expect(ranks).to_have_count(len(DECK[8:]))

    table.press("c")
    expect(panel).to_be_hidden()
    table.stored()
    table.open()
    expect(button).to_have_attribute("aria-expanded", "false")
    expect(panel).to_be_hidden()
    table.play(dealing(2)[len(dealing(1)) :])
    button.click()
    expect(ranks).to_have_count(len(DECK[12:]))

    page.set_viewport_size({"width": 700, "height": 800})
    expect(panel).to_be_hidden()
    button.click()
    expect(page.get_by_role("dialog")).to_contain_text("40 cards are still to come")

"""Replays, reviews and hints. The analysis task is called here, in place of a worker."""

import pytest
from playwright.sync_api import expect

from games.models import Game, Hint
from tests.browser.table import TablePage
from tests.support.factories import TOMORROW, WIN, at, dealing, finish
from tests.support.jobs import analyse

pytestmark = pytest.mark.slow


def test_from_the_last_move_to_the_review(table):
    page, table.by_keyboard = table.page, True
    table.play(["d"] * 12)
    while legal := Game.objects.get().position.legal_moves():
        table.play([str(legal[0])])
        table.stored()
    if not Game.objects.get().is_over:
        table.press("d")
    page.get_by_role("link", name="What lost the win?").tap()
    expect(page.locator("#choices")).to_contain_text("The review is waiting")
    analyse()
    expect(page.locator(".verdict")).to_contain_text("best moves")
    page.locator(".choice-marks .missed").first.tap()
    mistake = page.locator(".lesson-card.missed:visible")
    expect(mistake).to_contain_text("was worth about")
    mistake.get_by_role("button", name="Better").tap()
    expect(page.locator("#caption")).to_contain_text("another way")
    expect(page.locator("#cleared")).not_to_have_text("0 cleared")
    page.get_by_role("button", name="Back to the game").tap()
    expect(page.locator("#cleared")).to_have_text("0 cleared")


def test_a_stranger_steps_scrubs_plays_and_plays_on_a_settled_game(new_device, ada, deal, clock):
    game = finish(ada, deal, 48)
    clock.move_to(at(TOMORROW, "01:00"))
    page = new_device()
    page.goto(f"/games/{game.id}/")
    page.locator("#forward").tap()
    expect(page.locator("#scrub")).to_have_value("1")
    page.locator("#scrub").fill(str(len(WIN) - 2))
    page.locator("#play").tap()
    expect(page.locator("#cleared")).to_have_text("48 cleared")
    page.locator("#scrub").fill(str(len(dealing(5)) + 1))
    page.locator("#branch").evaluate("button => { button.click(); button.click(); }")
    expect(page.locator("#kind")).to_have_text("Practice")
    assert Game.objects.filter(kind="practice").count() == 1
    TablePage(page).shows(dealing(5))


def test_practice_has_hints_and_the_daily_game_has_none(table):
    page = table.page
    expect(page.locator("#hint")).to_have_count(0)
    table.open("/practice/strict/7/")
    with page.expect_response("**/hint/"):
        page.locator("#hint").tap()
    analyse()
    first_word = {"x": "discard", "m": "move", "d": "draw"}[Hint.objects.get().moves[0][0]]
    expect(table.message).to_contain_text(f"Hint: {first_word}")

"""A day with bonus deals, on a phone."""

import pytest
from playwright.sync_api import expect

from games.models import Game
from games.services.logs import save_log
from tests.browser.layout import misplaced_text
from tests.browser.table import TablePage
from tests.support.factories import (
    PASSWORD,
    TODAY,
    TOMORROW,
    WIN,
    at,
    clearing,
    finish,
    make_bonus_deals,
    make_deal,
    make_player,
    with_skill,
)

pytestmark = pytest.mark.slow

SHARE_SHEET = "navigator.share = async ({ text }) => { window.shared = text; }"
FITS = "dialog => dialog.scrollHeight <= dialog.clientHeight"


@pytest.fixture
def bonus_deals(deal):
    return make_bonus_deals(TODAY)


def win_by_last_moves(table, count=3):
    """Store all but the end of a win in the game on the table, and then tap the rest.

    The game is found again from the front page.
    """
    table.play(WIN[:1])
    table.stored()
    save_log(Game.objects.get(finished_at=None), WIN[:-count])
    table.open("/").play(WIN[-count:])


def go_on(table, number):
    table.page.get_by_role("link", name=f"Play bonus deal {number}").tap()
    expect(table.page.locator("h1")).to_have_text(f"Bonus deal {number}")
    expect(table.page.locator("#kind")).to_have_text("Ranked")


def test_two_wins_and_a_loss_stand_above_a_rival_who_stopped(new_device, ada, deal, bonus_deals):
    finish(make_player("bob"), deal, 48)
    page = new_device(ada)
    page.add_init_script(SHARE_SHEET)
    table, result = TablePage(page).open(), page.locator("#result")
    win_by_last_moves(table)
    expect(page.locator("#tableau")).to_contain_class("won")
    assert not result.is_visible()
    expect(result).to_contain_text("1st, with 1 other")
    expect(page.locator("#again")).to_have_count(0)
    result.get_by_label("Take discards for me").check()
    expect(page.locator("#options [name=autoDiscard]")).to_be_checked()
    assert page.evaluate("localStorage['acesup:options']") == '{"autoDiscard":true}'
    result.get_by_label("Take discards for me").uncheck()

    go_on(table, 1)
    win_by_last_moves(table)
    expect(result).to_contain_text("48 + 48 = 96")
    expect(page.locator("#offer-discards")).to_be_hidden()
    go_on(table, 2)
    table.play(clearing(3))
    page.locator("#show-end").tap()
    page.locator("#confirm-end").tap()
    expect(result).to_contain_text("48 + 48 + 3 = 99")
    expect(result.locator(".primary")).to_have_text("What lost the win?")
    with_skill(Game.objects.get(deal=bonus_deals[1]), -1, [(1, True), (2, False)])
    expect(result).to_contain_text("1 of 2 best moves")
    assert (result.evaluate(FITS), misplaced_text(result)) == (True, [])

    with page.expect_response("**/challenge/") as challenge:
        page.locator("#share").tap()
    assert page.evaluate("shared").splitlines()[1:] == [
        "48 + 48 + 3 = 99 🏆🏆 · 1 of 2 best moves",
        "🟩⬜",
        "🔥 1 day streak",
        challenge.value.json()["url"],
    ]
    result.get_by_role("link", name="1st of 2").tap()
    expect(page.locator("tbody tr")).to_contain_text(["ada", "bob"])
    expect(page.locator("tr.me")).to_contain_text("99")


def test_a_guest_who_signs_in_keeps_the_day_and_the_game(new_device, ada, bonus_deals):
    table = TablePage(new_device(reduced_motion="reduce")).open()
    win_by_last_moves(table)
    go_on(table, 1)
    table.play(clearing(2))
    table.stored()
    table.page.goto("/account/sign-in/")
    table.page.fill("#id_username", "ada")
    table.page.fill("#id_password", PASSWORD)
    table.page.press("#id_password", "Enter")
    expect(table.page.locator("h1")).to_have_text("Bonus deal 1")
    table.shows(clearing(2))
    expect(table.page.locator("#kind")).to_have_text("Ranked")
    assert ada.games.count() == 2


def test_midnight_withdraws_a_bonus_deal_that_was_not_begun(
    new_device, ada, deal, bonus_deals, clock
):
    finish(ada, deal, 48)
    make_deal(TOMORROW)
    page = new_device(ada, reduced_motion="reduce")
    page.clock.install()
    TablePage(page).open()
    offer = page.get_by_role("link", name="Play bonus deal 1")
    expect(offer).to_be_visible()
    clock.move_to(at(TOMORROW, "00:01"))
    page.clock.fast_forward("12:01:00")
    expect(offer).to_have_count(0)
    page.get_by_role("link", name="The next deal is ready").tap()
    expect(page.locator("h1")).to_have_text("Deal #71")

"""A newcomer's first minute, and a regular's welcome."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from acesup_site.pages.about.models import SiteText
from common.players.models import Player
from games.services.deadlines import settle_due_days
from leaderboards.awards.services import finish_periods, give_awards
from leaderboards.services.leagues import create_league, join
from tests.browser.layout import overlap
from tests.browser.pages import check
from tests.browser.table import TablePage
from tests.support.factories import (
    PASSWORD,
    TODAY,
    YESTERDAY,
    clearing,
    finish,
    finish_on,
    make_guest,
    make_player,
)

pytestmark = pytest.mark.slow


def open_the_guided_game(table):
    table.page.get_by_role("link", name="Learn in one minute").tap()
    expect(table.message).to_contain_text("Tap 7♦")


def test_doing_what_the_guide_marks_wins_and_stores_nothing(table):
    page, moves = table.page, 0
    open_the_guided_game(table)
    while page.inner_text("#cleared b") != "48":
        advice = table.message.inner_text()
        if "Tap Draw" in advice:
            table.play(["d"])
        else:
            pile = int(page.locator(".card.marked").get_attribute("data-pile")) + 1
            if "gap" in advice:
                table.press(str(pile))
            else:
                table.play([f"x{pile}"])
            expect(page.locator(".card.lifted")).to_have_count(0)
        expect(table.message).not_to_have_text(advice)
        moves += 1
        assert moves <= 17
    page.locator("#result").get_by_role("link", name="Play today’s deal").tap()
    expect(page.locator("#kind")).to_have_text("Ranked")
    expect(page.locator("#offer")).to_be_hidden()
    assert not Player.objects.exists()


def test_the_guide_has_the_player_spare_a_gap_and_hold_a_queen(table):
    open_the_guided_game(table)
    table.play(["x1", "d", "x1", "x2", "m41", "x1"])
    expect(table.message).to_contain_text("An ace at the bottom closes a pile")
    table.play(["m31"])
    expect(table.message).to_contain_text("it would close that pile for good. Tap Draw.")
    table.play(["d", "x3", "x2", "x1"])
    expect(table.message).to_contain_text("to beat a card of the last draw")
    table.play(["x4"])
    expect(table.message).to_contain_text("you will need it after the last draw")
    expect(table.page.locator('[data-card="QD"]')).to_have_attribute("data-pile", "3")


def test_the_offer_goes_for_good_when_declined(table):
    table.page.get_by_role("button", name="No, thanks").tap()
    expect(table.page.locator("#offer")).to_be_hidden()
    expect(table.open().page.locator("#offer")).to_be_hidden()


@pytest.mark.parametrize("size", [(320, 568), (390, 844), (667, 375), (1440, 900)])
def test_coaching_is_beside_its_card_and_the_offer_covers_none(new_device, size):
    page = TablePage(new_device(viewport={"width": size[0], "height": size[1]})).open().page
    card, tip, offer = (
        page.locator(each).bounding_box() for each in (".card.marked", "#message", "#offer")
    )
    assert 0 < tip["y"] - card["y"] - card["height"] < 20
    assert tip["y"] + tip["height"] <= size[1]
    assert not overlap(offer, card)
    assert not overlap(offer, tip)
    # A phone's cards are within a thumb's reach, and a desktop's hang from the top.
    is_phone = min(size) < 500
    assert (card["y"] + card["height"] > 0.6 * size[1]) == is_phone


def test_a_regular_is_greeted_not_coached_and_the_greeting_gives_way(new_device, ada):
    finish_on(YESTERDAY, ada, 20)
    table = TablePage(new_device(ada)).open()
    expect(table.page.locator("#welcome")).to_contain_text("1 day streak")
    expect(table.message).to_be_empty()
    table.play(clearing(1))
    expect(table.page.locator("#welcome")).to_be_hidden()


def test_a_new_player_is_shown_a_way_back_in(new_device, settings):
    settings.ACESUP_SENDS_MAIL = True
    page = new_device()
    page.goto("/account/sign-up/")
    page.fill("#id_username", "cy")
    page.fill("#id_password", "four aces and no kings")
    page.get_by_role("button", name="Sign up").tap()
    page.wait_for_selector("body[data-saved]")
    page.get_by_role("link", name="Add an email address").tap()
    expect(page.locator("#id_email")).to_be_visible()


def win_awards(ada):
    join(bob := make_player("bob"), create_league(ada, "Third floor").invite_code)
    for days_ago in range(1, 11):
        for player, cards in ((ada, 40), (bob, 30)):
            finish_on(TODAY - timedelta(days=days_ago), player, cards)
    settle_due_days()
    finish_periods()
    give_awards()


@pytest.mark.parametrize(("width", "height"), [(320, 568), (360, 640)])
def test_awards_and_an_announcement_leave_the_stock_on_the_screen(new_device, ada, width, height):
    win_awards(ada)
    SiteText.objects.create(announcement="The site is down on Sunday.", announced_until=TODAY)
    table = TablePage(new_device(ada, viewport={"width": width, "height": height})).open()
    expect(table.page.locator("#welcome .award")).to_have_count(2)
    expect(table.stock).to_be_in_viewport(ratio=1)


def test_a_result_shows_each_notice_apart_and_with_its_links(new_device, ada, deal):
    win_awards(ada)
    for player in (ada, guest := make_guest()):
        finish(player, deal, 40)
    page = new_device(guest)
    page.goto("/account/sign-in/")
    page.get_by_label("Name").fill("ada")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    notices = page.locator("#result .note")
    expect(notices).to_contain_text(["kept as practice", "Well played!"])
    expect(notices.get_by_role("link", name="Third floor")).to_be_visible()
    check(page)

"""The stream of puzzles, as a player meets it."""

from datetime import timedelta
from unittest.mock import patch
from urllib.parse import urljoin

import pytest
from django.conf import settings
from django.utils import timezone
from playwright.sync_api import expect

from acesup_site.pages.about.models import SiteText
from games.puzzles import bank
from games.puzzles.models import Attempt, OwnMistake
from games.puzzles.selectors import rating_of
from games.services.games import start_daily, start_numbered
from tests.browser.pages import check
from tests.browser.table import BETWEEN_DEALS, TablePage
from tests.games.puzzles.support import solve
from tests.support.factories import TOMORROW, browser_of, client_of
from tests.support.jobs import analyse
from tests.support.processes import wait_for

pytestmark = pytest.mark.slow


class PuzzlePage(TablePage):
    def open(self, address="/puzzles/"):
        self.by_keyboard = True
        return super().open(address)

    @property
    def entry(self):
        return bank.entry(int(self.page.get_attribute("#main", "data-puzzle")))

    def try_out(self, moves):
        self.play(moves.split())
        self.press("d")

    def go_on(self):
        expect(self.page.locator("#next")).to_be_visible()
        self.page.wait_for_timeout(BETWEEN_DEALS)
        self.page.locator("#next").click()


def stored():
    return list(Attempt.objects.order_by("pk").values_list("number", "solved", "looked"))


def test_a_visitor_solves_one_misses_one_and_is_counted_with_no_page_load(new_device):
    puzzles = PuzzlePage(page := new_device()).open()
    loads = []
    page.on("load", loads.append)
    first = puzzles.entry
    check(page)
    puzzles.try_out(first.best)
    expect(page.get_by_role("dialog", name="Good play!")).to_contain_text("4 more puzzles until")
    check(page)
    puzzles.go_on()
    second = puzzles.entry
    assert second.difficulty > first.difficulty
    puzzles.try_out(second.tempting)
    expect(puzzles.message).to_contain_text("There is a better play")
    expect(page.locator("#rating")).to_have_text("in 3 puzzles")
    expect(page.locator("#change")).to_be_empty()
    puzzles.try_out(second.best)
    expect(page.get_by_role("dialog", name="Now you have it")).to_be_visible()
    expect(page.locator("#tries li")).to_have_text(["Solved", "Missed"])
    assert stored() == [(first.number, True, False), (second.number, False, False)]
    assert not loads


def test_a_rating_is_shown_from_the_fifth_puzzle_and_its_changes_after_that(new_device, ada):
    for number in range(1, 5):
        solve(client_of(ada), number)
    puzzles = PuzzlePage(page := new_device(ada)).open()
    rating, change = page.locator("#rating"), page.locator("#change")
    expect(rating).to_have_text("in 1 puzzle")
    page.locator("#answer").click()
    expect(page.locator("#outcome")).to_contain_text("Your first rating is")
    first = rating_of(ada).points
    expect(rating).to_have_text(str(first))
    expect(change).to_be_empty()
    puzzles.go_on()
    page.locator("#answer").click()
    expect(page.locator("#outcome")).to_contain_text("Your rating is now")
    expect(change).to_have_text(f"−{first - rating_of(ada).points}")


def open_only(page, number):
    """Open the stream with a supply of one puzzle, and then lose the network."""
    with patch("games.puzzles.api.choose", return_value=[bank.entry(number)]):
        puzzles = PuzzlePage(page).open()
        expect(page.locator("#main")).to_have_attribute("data-puzzle", str(number))
    page.context.set_offline(True)
    return puzzles


def test_offline_a_theme_with_no_stored_puzzle_takes_the_old_one_away(new_device):
    SiteText.objects.create(announcement="We move on Saturday.", announced_until=TOMORROW)
    puzzles = open_only(page := new_device(), 1171)
    other = page.locator(f"#themes [name=theme]:not([value=''], [value='{puzzles.entry.theme}'])")
    page.tap("#show-themes")
    other.first.tap()
    expect(page.locator("#none-left")).to_be_visible()
    above, below = (page.locator(each).bounding_box() for each in ("#announcement", "#none-left"))
    assert above["y"] + above["height"] <= below["y"]
    expect(page.locator("#kind")).to_have_text(other.first.locator("b").text_content())
    expect(page.locator("#tableau")).to_have_css("opacity", "0")
    check(page)
    page.keyboard.press("a")
    for _ in range(2):
        page.wait_for_timeout(BETWEEN_DEALS)
        page.touchscreen.tap(*(puzzles.stock.bounding_box()[side] + 20 for side in "xy"))
    expect(page.locator("#tries li")).to_have_count(0)

    page.context.set_offline(False)
    expect(page.locator("#none-left")).to_be_hidden()
    assert puzzles.entry.theme == other.first.get_attribute("value")
    puzzles.try_out(puzzles.entry.best)
    assert wait_for(stored) == [(puzzles.entry.number, True, False)]


def test_the_rating_follows_when_the_server_returns_with_no_sign_from_the_browser(new_device, ada):
    puzzles = PuzzlePage(page := new_device(ada)).open()
    expect(page.locator("#rating")).to_have_text("in 5 puzzles")
    page.route("**/api/**", lambda route: route.fulfill(status=502))
    puzzles.try_out(puzzles.entry.best)
    expect(page.locator("#outcome")).to_contain_text("Saved on this device")
    page.unroute_all(behavior="wait")
    expect(page.locator("#rating")).to_have_text("in 4 puzzles", timeout=30_000)


def test_offline_the_advice_and_its_picture_are_about_the_latest_miss(new_device):
    puzzles = open_only(page := new_device(), 1171)
    explanation = page.locator("#explanation")
    puzzles.try_out(puzzles.entry.tempting)
    expect(page.locator("#outcome")).to_contain_text("Saved on this device")
    expect(page.locator(".progress dd")).to_have_text("in 5 puzzles")
    page.locator("#answer").click()
    expect(explanation).to_contain_text("Moving 5♦ to the gap was worth about 2.5", timeout=20_000)
    puzzles = open_only(page := new_device(), 1171)
    explanation = page.locator("#explanation")
    puzzles.try_out(puzzles.entry.tempting)
    page.wait_for_timeout(BETWEEN_DEALS)
    puzzles.try_out("x2 x2 x3 x3 x3 x3 m43 x3 m13")
    page.wait_for_timeout(BETWEEN_DEALS)
    puzzles.try_out(puzzles.entry.best)
    expect(explanation).to_contain_text("Moving K♦\ufe0e to the gap was better. That uncovers A♦")
    expect(explanation.locator(".worse li")).to_have_text(["A♣\ufe0e to the gap"])
    expect(explanation.locator(".card:has(.worse)")).to_have_attribute("data-rank", "A")
    expect(explanation.locator(".card[data-rank='5']")).to_have_count(0)
    check(page)


def test_a_finished_play_is_explained_if_the_answer_is_asked_for_before_check(new_device):
    puzzles = open_only(page := new_device(), 2938)
    puzzles.play(["x1", "x2", "x3", "x4"])
    page.locator("#answer").click()
    expect(page.locator("#explanation")).to_contain_text("Your earlier try")
    expect(page.locator("#explanation p")).to_contain_text("Holding K♣ back")


def test_cards_can_be_dragged_and_the_answer_is_a_miss(new_device, ada):
    page = new_device(ada, has_touch=False, is_mobile=False)
    puzzles = PuzzlePage(page).open()
    entry, cleared = puzzles.entry, page.locator("#cleared b")
    before = int(cleared.inner_text())
    # No pile is empty after a draw, so every puzzle begins with a discard.
    puzzles.pile(entry.best[1]).drag_to(page.locator("#cleared"))
    expect(cleared).to_have_text(str(before + 1))
    # While the dropped card lies over the button, Playwright scrolls about and may miss it.
    expect(page.locator("#tableau .card:not([data-card])")).to_have_count(0)
    page.locator("#answer").click()
    expect(page.get_by_role("dialog", name="The answer")).to_contain_text("your first rating")
    expect(cleared).to_have_text(str(before + entry.best.count("x")))
    assert stored() == [(entry.number, False, True)]


def test_a_theme_is_drilled_and_a_reload_keeps_the_puzzle(new_device, ada):
    puzzles = PuzzlePage(page := new_device(ada)).open("/puzzles/for/unused_gap/")
    assert puzzles.entry.theme == "unblock"
    page.locator("#show-themes").tap()
    check(page)
    page.get_by_role("button", name="Aces and gaps").tap()
    expect(page.locator("#kind")).to_have_text("Aces and gaps")
    entry = puzzles.entry
    assert entry.theme == "aces"
    assert puzzles.open(page.url).entry == entry


def test_an_own_mistake_comes_first_and_is_retired_when_it_is_solved(new_device, ada, deal, clock):
    start_daily(ada, deal, ["d"], finish=True)
    solve(client_of(ada), 1)
    analyse()
    clock.move_to(timezone.now() + timedelta(days=2))
    own = OwnMistake.objects.get()
    puzzles = PuzzlePage(page := new_device(ada)).open()
    expect(page.locator("#kind")).to_have_text("From one of your games")
    puzzles.try_out(" ".join(own.mistake["moves"]))
    expect(page.locator("#outcome")).to_have_text("You have put this mistake right.")
    assert OwnMistake.objects.get().due_at is None


def test_a_page_opened_before_a_sign_in_stores_nothing_of_that_account(new_device, ada, deal):
    start_numbered(ada, 7, "standard", ["d"] * 3, finish=True)
    for number in range(1, 9):
        solve(client_of(ada), number)
    wait_for(lambda: analyse() or OwnMistake.objects.update(due_at=timezone.now()))
    puzzles = PuzzlePage(page := new_device()).open()
    key = browser_of(ada).session.session_key
    page.context.add_cookies(
        [{"name": settings.SESSION_COOKIE_NAME, "value": key, "url": urljoin(page.url, "/")}]
    )
    page.locator("#show-themes").tap()
    with page.expect_response("**/api/v1/puzzles/"):
        page.get_by_role("button", name="All themes").tap()
    page.locator("#answer").click()
    expect(page.locator("#outcome")).to_contain_text("rating")
    expect(page.locator("#rating")).to_contain_text(str(rating_of(ada).points))
    page.context.clear_cookies()
    puzzles.open()
    expect(page.locator("#rating")).to_have_text("in 5 puzzles")
    assert str(OwnMistake.objects.last().game_id) not in page.evaluate(
        "JSON.stringify(localStorage)"
    )

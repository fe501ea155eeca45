"""A review as it arrives, its buttons, practice on its mistakes, and a replay's rounds."""

import pytest
from playwright.sync_api import expect

from games.advice import sentence_for
from games.analysis.reviews import request_review
from games.models import Game
from games.selectors.analysis import mistakes_to_practise
from games.services.games import start_daily
from tests.browser.pages import check
from tests.browser.table import BETWEEN_DEALS, TablePage
from tests.support.factories import TOMORROW, WIN, at
from tests.support.jobs import analyse

pytestmark = pytest.mark.slow


@pytest.fixture
def game(drained_server, ada, deal, clock):
    game = start_daily(ada, deal, ["d"] * 4, finish=True)
    clock.move_to(at(TOMORROW, "01:00"))
    return game


def mistakes_of(game):
    request_review(game, game.player)
    analyse()
    return mistakes_to_practise(request_review(game, game.player))


def test_the_arriving_review_moves_nothing_that_a_phone_shows(new_device, ada, game):
    page = new_device(ada)
    page.goto(f"/games/{game.id}/review/")
    before = page.locator("h1").bounding_box(), page.locator("#choices").bounding_box()["y"]
    assert page.locator("#screen").bounding_box()["y"] >= page.viewport_size["height"]
    analyse()
    expect(page.locator(".verdict")).to_contain_text("best moves")
    expect(page.locator(".rounds")).to_have_count(1)
    expect(page.locator(".rounds")).to_be_hidden()
    after = page.locator("h1").bounding_box(), page.locator("#choices").bounding_box()["y"]
    assert after == before
    lesson = page.locator(".lesson-card:visible")
    expect(lesson).to_contain_text("lost the win")
    expect(page.locator("#caption")).to_contain_text(
        f"Round {lesson.get_attribute('data-lesson-of')}."
    )
    check(page)


def test_the_lesson_the_caption_and_the_way_on_follow_the_marks(new_device, ada, game):
    last = max(mistakes_of(game))
    page = new_device(ada)
    page.goto(f"/games/{game.id}/review/")
    page.get_by_role("button", name=f"Round {last} ").tap()
    expect(page.locator(".lesson-card:visible")).to_contain_text("was worth about")
    expect(page.locator("#branch")).to_have_text(f"Play on from the start of round {last}")
    page.get_by_role("button", name="Better", exact=True).tap()
    page.locator("#forward").tap()
    caption = page.locator("#caption")
    expect(caption).to_contain_text(f"Round {last}, another way.")
    page.locator("#scrub").fill("0")
    expect(caption).to_have_text("Round 0. The opening.")
    expect(page.locator("#back-to-game")).to_be_hidden()
    expect(page.locator("#branch")).to_have_text("Play on from the start of round 0")


def test_each_mistake_is_played_again_and_then_the_stream_goes_on(new_device, ada, game):
    mistakes = mistakes_of(game)
    page = new_device(ada)
    page.goto(f"/games/{game.id}/review/")
    page.get_by_role("link", name="Practise your mistakes").tap()
    table, result = TablePage(page), page.locator("#result")
    table.by_keyboard = True
    for number, each in enumerate(mistakes.values(), start=1):
        expect(page.locator("#kind")).to_have_text(f"Mistake {number} of {len(mistakes)}")
        table.press("d")
        expect(table.message).to_contain_text("You have not moved yet.")
        table.press("d")
        expect(table.message).to_contain_text("That is how the game went.")
        expect(result).to_be_hidden()
        table.play(each["moves"])
        table.press("d")
        expect(result).to_contain_text(sentence_for(each))
        page.wait_for_timeout(BETWEEN_DEALS)
        page.locator("#next").tap()
    expect(page.locator("#kind")).to_have_text("Find the best moves")
    assert Game.objects.count() == 1


def test_a_round_in_a_replays_list_plays_that_round(new_device, ada, deal):
    won = start_daily(ada, deal, WIN)
    page = new_device(ada)
    page.goto(f"/games/{won.id}/")
    expect(page.locator("#round-list [data-move=x]")).to_have_count(48)
    page.get_by_role("button", name="Round 3 ").tap()
    expect(page.locator("#caption")).to_contain_text("Round 3.")
    expect(page.locator("#round-list [aria-current=true]")).to_contain_text("Round 3")
    check(page)

"""A review as it arrives, its buttons, and practice on its mistakes."""

import pytest
from playwright.sync_api import expect

from games import tasks
from games.analysis.reviews import request_review
from games.models import Game
from games.selectors.reviews import mistakes_to_practise
from games.services.games import start_daily
from tests.browser.table import TablePage
from tests.support.factories import TOMORROW, at

pytestmark = pytest.mark.slow


@pytest.fixture
def game(drained_server, ada, deal, clock):
    game = start_daily(ada, deal, ["d"] * 4, finish=True)
    clock.move_to(at(TOMORROW, "01:00"))
    return game


def mistakes_of(game):
    request_review(game, game.player)
    tasks.analyse()
    return mistakes_to_practise(request_review(game, game.player))


def test_the_arriving_review_moves_nothing_on_a_phone(new_device, ada, game):
    page = new_device(ada)
    page.goto(f"/games/{game.id}/review/")
    fixed = [page.locator(each) for each in ("#sum", "#screen", "#branch")]
    before = [each.bounding_box() for each in fixed]
    tasks.analyse()
    expect(page.locator("#review-status")).to_contain_text("mistakes to learn from")
    expect(page.locator(".rounds")).to_have_count(1)
    expect(page.locator(".rounds")).to_be_hidden()
    assert [each.bounding_box() for each in fixed] == before


def test_the_caption_and_the_way_on_follow_the_table(new_device, ada, game):
    last = mistakes_of(game)[-1]["round"]
    page = new_device(ada)
    page.goto(f"/games/{game.id}/review/")
    page.locator(f'.mistake [data-round="{last}"][data-moves]').tap()
    caption = page.locator("#caption")
    expect(caption).to_contain_text("was worth about")
    expect(page.locator("#branch")).to_have_text(f"Play on from the start of round {last}")
    page.locator("#forward").tap()
    expect(caption).to_contain_text(f"Round {last}, another way.")
    page.locator("#scrub").fill("0")
    expect(caption).to_have_text("Round 0. The opening.")
    expect(page.locator("#back-to-game")).to_be_hidden()
    expect(page.locator("#branch")).to_have_text("Play on from the start of round 0")


def test_each_mistake_is_played_again_until_a_good_play_is_found(new_device, ada, game):
    mistakes = mistakes_of(game)
    page = new_device(ada)
    page.goto(f"/games/{game.id}/review/")
    page.get_by_role("link", name="Practise your mistakes").tap()
    table, caption = TablePage(page), page.locator("#caption")
    table.by_keyboard = True
    for each in mistakes:
        expect(page.locator("#progress")).to_contain_text(f"Round {each['round']}")
        table.press("d")
        expect(caption).to_contain_text("That is how the game went.")
        expect(page.locator("#lesson")).to_be_empty()
        table.play(each["mistake"]["moves"])
        table.press("d")
        expect(caption).to_contain_text("Good play!")
        expect(page.locator("#lesson")).to_contain_text(each["mistake"]["why"])
        page.locator("#next").press("Enter")
    expect(page.locator("#progress")).to_contain_text(f"{len(mistakes)} found")
    assert Game.objects.count() == 1

"""The result fits a phone, and its marks arrive without moving anything."""

import pytest
from playwright.sync_api import expect

from games.days import DAY
from games.models import Game
from games.services import deals
from games.services.deals import make_ordered_deals
from leaderboards.challenges.services import record_opened, share
from leaderboards.seasons.services.deals import order_sealed_deals
from leaderboards.seasons.services.rules import create_season
from leaderboards.services.leagues import create_league, join
from tests.browser.layout import lengthen_words, misplaced_text
from tests.support.factories import (
    TODAY,
    finish,
    finish_on,
    make_player,
    pick_the_known_deal,
    with_skill,
)

pytestmark = pytest.mark.slow

BOXES = "parts => parts.map((part) => part.getBoundingClientRect().toJSON())"
FITS = "dialog => dialog.scrollHeight <= dialog.clientHeight"


@pytest.fixture
def fullest_game(ada, deal, monkeypatch):
    """A first win on a third day running, with leagues, seasons, news and very long names."""
    monkeypatch.setattr(deals, "pick_in_subprocess", pick_the_known_deal)
    leagues = [create_league(ada, f"{name} " + "W" * 30) for name in "ABCDEF"]
    for number, league in enumerate(leagues[:4]):
        days = {"first_day": TODAY, "last_day": TODAY + 2 * DAY}
        create_season(league, ada, name="W" * 40, sealed=number == 3, **days)
    order_sealed_deals()
    make_ordered_deals()
    for days_ago in (2, 1):
        finish_on(TODAY - days_ago * DAY, ada, 30)
    game = finish(ada, deal, 48)
    for cards in range(45, 49):
        rival = make_player("W" * 28 + str(cards))
        join(rival, leagues[0].invite_code)
        finish(rival, deal, cards)
        record_opened(rival, [share(game)[0].code])
    return game


def test_the_fullest_result_needs_no_scrolling_and_fills_in_in_place(new_device, fullest_game):
    page = new_device(fullest_game.player, reduced_motion="reduce")
    page.goto("/")
    result = page.locator("#result")
    parts = page.locator("#result-body > *, .result-head > *, .stats > *")
    for text in ("Checking the", "1st, with 1 other", "3 days in a row", "answered", "season deal"):
        expect(result).to_contain_text(text)
    expect(page.locator(".places li")).to_have_count(3)
    places = parts.evaluate_all(BOXES)
    assert result.evaluate(FITS)

    Game.objects.filter(pk=fullest_game.pk).update(choices=[])
    page.reload()
    expect(result).to_contain_text("no choice to make")
    assert parts.evaluate_all(BOXES) == places

    Game.objects.filter(pk=fullest_game.pk).update(choices=None)
    page.reload()
    expect(result).to_contain_text("Checking the")
    with_skill(fullest_game, 0, [(number, True) for number in range(13)])
    expect(result).to_contain_text("13 of 13 best moves")
    expect(page.locator("#headline")).to_have_text("A flawless win")
    assert "🟩" * 13 in page.locator("#share-text").input_value()
    assert parts.evaluate_all(BOXES) == places
    assert result.evaluate(FITS)
    assert misplaced_text(result) == []

    page.set_viewport_size({"width": 320, "height": 568})
    lengthen_words(result)
    assert misplaced_text(result) == []

"""What a returning player is told, before their first move and after their last."""

import re
from datetime import timedelta

import pytest

from games.models import Deal
from games.services.games import start_daily
from leaderboards.services.leagues import create_league, join
from tests.support.factories import (
    TODAY,
    YESTERDAY,
    at,
    browser_of,
    dealing,
    finish,
    finish_on,
    make_guest,
    make_player,
)


def words(page):
    return " ".join(re.sub(r"<[^>]*>", "", page.text).split())


def result(game):
    return words(browser_of(game.player).get(f"/games/{game.id}/result/"))


def play_days(player, *scores):
    """Up to yesterday."""
    for ago, cards in enumerate(reversed(scores), start=1):
        finish_on(TODAY - timedelta(days=ago), player, cards)


def test_the_front_page_knows_a_returning_player_until_they_move(ada, deal, client, clock):
    league = create_league(ada, "Ours")
    play_days(ada, 30, 40)
    for name in ("bob", "cy", "dee", "eve", "outsider"):
        finish(player := make_player(name), deal, 9)
        if name != "outsider":
            join(player, league.invite_code)
    finish_on(YESTERDAY, player, 48)
    page = browser_of(ada).get("/")
    assert "2 day streak Yesterday: 40 cleared, 2nd of 2 Review · Winning line" in words(page)
    assert "Played today: eve, dee, cy and 1 more" in words(page)
    clock.move_to(at(TODAY, "00:10"))
    assert "2nd of 2 so far Review Played" in words(browser_of(ada).get("/"))
    start_daily(ada, deal, dealing(1))
    for visitor in (browser_of(ada), client, browser_of(make_guest())):
        assert 'id="welcome"' not in visitor.get("/").text


def test_the_result_gives_the_place_in_each_league(ada, deal):
    bob = make_player("bob")
    join(bob, create_league(ada, "Office").invite_code)
    create_league(ada, "Family")
    finish(bob, deal, 48)
    assert "Family 1st of 1Office 2nd of 2" in result(finish(ada, deal, 30))


@pytest.mark.parametrize(
    ("earlier", "cards", "marks"),
    [
        ([], 40, []),
        ([40], 40, []),
        ([40], 41, ["A personal best"]),
        ([30, 40], 48, ["Your first daily win", "3 days in a row"]),
        ([48, 1, 1], 48, []),
    ],
)
def test_the_result_marks_a_best_and_a_milestone(ada, deal, earlier, cards, marks):
    play_days(ada, *earlier)
    page = browser_of(ada).get(f"/games/{finish(ada, deal, cards).id}/result/")
    assert page.context["milestones"] == marks
    assert all(mark in page.text for mark in marks)


def test_few_players_are_compared_with_simulated_ones_that_say_so(ada, deal):
    Deal.objects.update(simulated_scores=[0] * 39 + [25, 0, 75] + [0] * 7)
    game = finish(ada, deal, 40)
    assert "these are simulated players. You beat 25% of them" in result(game)
    for number in range(20, 29):
        finish(make_player(f"p{number}"), deal, 9)
    assert "simulated" not in result(game)


def test_a_past_day_has_one_page(ada, deal):
    first_try = finish_on(YESTERDAY, ada, 30)
    practice = finish(ada, first_try.deal, 48)
    browser, address = browser_of(ada), f"/days/{YESTERDAY}/"
    for linking in ("/archive/", f"/deals/{YESTERDAY}/", f"/leaderboard/{YESTERDAY}/"):
        assert f'href="{address}"' in browser.get(linking).text
    page = browser.get(address)
    assert page.context["games"] == [first_try, practice]
    assert [row.player for row in page.context["rows"]] == ["ada"]
    assert f"/deals/{YESTERDAY}/solution/" in page.text
    assert f'href="/deals/{YESTERDAY}/?again"' in page.text
    assert browser.get(f"/deals/{YESTERDAY}/?again").context["setup"]["game"] is None
    assert "solution" not in browser.get("/days/today/").text

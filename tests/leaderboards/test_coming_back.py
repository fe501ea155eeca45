"""What a returning player is told, before their first move and after their last."""

import re
from datetime import timedelta

import pytest

from games.models import Deal
from games.services.games import start_daily
from games.services.logs import save_log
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
    with_skill,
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
    assert "2 day streak Yesterday: 40 cleared · 2nd of 2 Review · Winning line" in words(page)
    assert "Played today: eve, dee, cy and 1 more" in words(page)
    assert "eve、dee、cy" in words(browser_of(ada).get("/", headers={"Accept-Language": "ja"}))
    clock.move_to(at(TODAY, "00:10"))
    assert "2nd of 2 Review · Places can still change Played" in words(browser_of(ada).get("/"))
    start_daily(ada, deal, dealing(1))
    for visitor in (browser_of(ada), client, browser_of(make_guest())):
        assert 'id="welcome"' not in visitor.get("/").text


def test_the_result_gives_the_place_in_each_league(ada, deal):
    bob = make_player("bob")
    join(bob, create_league(ada, "Office").invite_code)
    create_league(ada, "Family")
    finish(bob, deal, 48)
    assert "Family 1st of 1 Office 2nd of 2" in result(finish(ada, deal, 30))


@pytest.mark.parametrize(
    ("earlier", "cards", "marks"),
    [
        ([], 40, []),
        ([40], 40, []),
        ([40], 41, ["A personal best"]),
        ([40], 47, ["One card short", "A personal best"]),
        ([30, 40], 48, ["Your first daily win", "3 days in a row"]),
        ([48, 1, 1], 48, []),
    ],
)
def test_the_result_marks_a_best_and_a_milestone(ada, deal, earlier, cards, marks):
    play_days(ada, *earlier)
    page = browser_of(ada).get(f"/games/{finish(ada, deal, cards).id}/result/")
    found = re.findall(r'(?:id="headline" data-live|class="badge gold")>([^<]*)', page.text)
    told = [each.strip() for each in found]
    assert [each for each in told if each not in ("Game ended", "Aces up! You won")] == marks


@pytest.mark.parametrize(
    ("cards", "skill", "choices", "headline"),
    [
        (48, 0, [(1, True)], "A flawless win"),
        (48, -0.6, [(1, True)], "Aces up! You won"),
        (48, 0.1, [(1, True), (2, False)], "Aces up! You won"),
        (47, -1, [(1, False)], "One card short"),
        (20, -28, [(5, False)], "Game ended"),
    ],
)
def test_the_headline_fits_what_happened(ada, deal, cards, skill, choices, headline):
    assert result(with_skill(finish(ada, deal, cards), skill, choices)).startswith(headline)


def test_a_game_that_ran_out_of_moves_says_so_under_a_headline_of_its_own(ada, deal):
    game = start_daily(ada, deal, ["d"] * 12)
    while not game.is_over:
        game = save_log(game, [*game.moves.split(), str(game.position.legal_moves()[0])])
    assert re.match(r"This one got away \d+ of 48 cleared No moves", result(game))


def test_marks_are_awaited_and_then_counted(ada, deal):
    game = finish(ada, deal, 48)
    assert "data-pending" in browser_of(ada).get(f"/games/{game.id}/result/").text
    with_skill(game, -1, [(1, True), (4, False), (6, True)])
    assert "data-pending" not in browser_of(ada).get(f"/games/{game.id}/result/").text
    assert "2 of 3 best moves" in result(game)


def test_a_result_gives_the_score_the_marks_and_the_place_and_no_other_verdict(ada, deal):
    told = result(with_skill(finish(ada, deal, 31), -0.3, [(1, False)]))
    assert all(each in told for each in ("31 of 48", "0 of 1 best move", "1st of 1"))
    assert not re.search(r"%|accuracy|\bpar\b", told, re.IGNORECASE)


def test_no_page_about_a_deal_or_a_player_speaks_of_par(ada, deal, clock):
    with_skill(finish_on(YESTERDAY, ada, 48), 0, [(1, True)])
    clock.move_to(at(TODAY, "12:00"))
    past = [f"/deals/{YESTERDAY}/", f"/deals/{YESTERDAY}/solution/", f"/days/{YESTERDAY}/"]
    for path in ("/", "/archive/", "/practice/?difficulty=easy", "/stats/", "/how-to-play/", *past):
        page = browser_of(ada).get(path, follow=True)
        assert page.status_code == 200, path
        assert not re.search(r"\bpar\b", page.text, re.IGNORECASE), path


def test_ties_are_told_as_ties_and_a_small_site_names_the_rivals(ada, deal):
    Deal.objects.update(simulated_scores=[0] * 48 + [100])
    game = finish(ada, deal, 40)
    assert "1st of 1" in result(game)
    assert "Nobody else" in result(game)
    for name, cards in (("bob", 40), ("cy", 40), ("dee", 39), ("eve", 9)):
        finish(make_player(name), deal, cards)
    assert "1st, with 2 others" in result(game)
    assert "You 40 bob 40 cy 40 dee 39 What lost the win?" in result(game)
    assert "1st, with 3 others" in result(finish(make_guest(), deal, 40))
    assert "simulated" not in result(game)


def test_a_large_site_shows_a_histogram_unless_league_mates_have_played(ada, deal):
    league, game = create_league(ada, "Ours"), finish(ada, deal, 40)
    for number in range(20, 29):
        finish(player := make_player(f"p{number}"), deal, 9)
    assert "9: 9. 40: 1." in browser_of(ada).get(f"/games/{game.id}/result/").text
    join(player, league.invite_code)
    assert "You 40 p28 9 Ours 1st of 2" in result(game)


def test_a_past_day_has_one_page(ada, deal):
    first_try = finish_on(YESTERDAY, ada, 30)
    practice = finish(ada, first_try.deal, 48)
    browser, address = browser_of(ada), f"/days/{YESTERDAY}/"
    for linking in ("/archive/", f"/deals/{YESTERDAY}/", f"/leaderboard/{YESTERDAY}/"):
        assert f'href="{address}"' in browser.get(linking).text
    page = browser.get(address)
    assert page.context["games"] == [first_try, practice]
    assert [row.player for row in page.context["page"].results] == ["ada"]
    assert f"/deals/{YESTERDAY}/solution/" in page.text
    assert f'href="/deals/{YESTERDAY}/?again"' in page.text
    assert browser.get(f"/deals/{YESTERDAY}/?again").context["setup"]["game"] is None
    assert "solution" not in browser.get("/days/today/").text

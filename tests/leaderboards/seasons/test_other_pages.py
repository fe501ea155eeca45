"""What a league's page, a result and a replay say about a season."""

from datetime import timedelta

import pytest
from django.test import Client

from games.analysis.skill import measure_games
from leaderboards.seasons.services.entrants import void_day
from leaderboards.seasons.services.finishing import end_early
from leaderboards.seasons.services.rules import create_season
from leaderboards.services.leagues import create_league, join, leave
from tests.support.factories import (
    TODAY,
    TOMORROW,
    WIN,
    at,
    browser_of,
    client_of,
    dealing,
    finish,
    make_player,
    with_skill,
)


def play(player, season, moves):
    return client_of(player).post(f"seasons/{season.pk}/deals/today/games/", moves=moves).json()


def result(player, game_id):
    return browser_of(player).get(f"/games/{game_id}/result/").text


def test_the_leagues_page_leads_to_a_sealed_deal_until_it_is_played(new_season, league, ada):
    season = new_season(sealed=True)
    link = f"/seasons/{season.pk}/deals/today/"
    assert link in browser_of(ada).get(f"/leagues/{league.pk}/").text
    play(ada, season, WIN)
    assert link not in browser_of(ada).get(f"/leagues/{league.pk}/").text


def test_a_latecomer_and_the_owner_are_both_told_of_the_wait(new_season, league, ada, bob):
    season, cy = new_season(sealed=True), make_player("cy")
    join(cy, league.invite_code)

    def told():
        pages = [browser_of(each).get(f"/leagues/{league.pk}/").text for each in (ada, bob, cy)]
        return [("1 member is waiting" in page, "admits you" in page) for page in pages]

    assert told() == [(True, False), (False, False), (False, True)]
    done = browser_of(ada).post(f"/seasons/{season.pk}/", {"action": f"admit {cy.pk}"}, follow=True)
    assert "Admitted." in done.text
    assert told() == [(False, False)] * 3


def test_a_result_says_why_it_has_no_place(new_season, ada, deal, clock):
    season = new_season(measure="skill", days=4)
    game = finish(ada, deal, 9)
    assert "measuring your accuracy" in result(ada, game.pk)
    measure_games()
    assert "<b>1st</b> of 1 in the season" in result(ada, game.pk)
    clock.move_to(at(season.last_day, "09:00"))
    assert "ranked after 1 more day" in result(ada, game.pk)
    download = browser_of(ada).get(f"/seasons/{season.pk}/standings.csv")
    assert b"".join(download.streaming_content).splitlines()[1].startswith(b",ada,")
    void_day(season, ada, season.entrants.get(player=ada).pk, TODAY, "A slip")
    assert "this game is voided" in result(ada, game.pk)


def test_ending_early_leaves_a_player_their_table_and_opens_it_to_nobody_else(
    new_season, ada, bob, clock
):
    season = new_season(sealed=True, days=9)
    clock.move_to(at(TOMORROW, "09:00"))
    game = play(bob, season, dealing(2))
    end_early(season, ada)
    table = f"/seasons/{season.pk}/deals/{TOMORROW}/"
    assert [browser_of(each).get(table).status_code for each in (bob, ada)] == [200, 404]
    client_of(bob).save(game, dealing(2), finish=True)
    assert "counts for no season" in result(bob, game["id"])
    assert "Each player’s best day counts." in browser_of(bob).get(f"/seasons/{season.pk}/").text


@pytest.mark.parametrize("how", ["called off", "left"])
def test_a_replay_links_to_its_season_only_while_that_can_be_opened(
    new_season, league, ada, bob, how
):
    season = new_season(sealed=True)
    replay = f"/games/{play(bob, season, WIN)['id']}/"
    assert f'href="/seasons/{season.pk}/"' in browser_of(bob).get(replay).text
    end_early(season, ada) if how == "called off" else leave(league, bob)
    assert 'href="/seasons/' not in browser_of(bob).get(replay).text


def test_a_shared_link_asks_the_signed_out_to_sign_in(new_season):
    page = Client().get(f"/seasons/{new_season().pk}/")
    assert (page.status_code, "<h1>You may need to sign in</h1>" in page.text) == (404, True)


def test_an_invited_newcomer_is_offered_the_guided_game_and_comes_back_from_it(new_season, bob):
    table, browser = f"/seasons/{new_season(sealed=True).pk}/deals/today/", browser_of(bob)
    assert 'href="/learn/"' in browser.get("/").text.split('id="welcome"')[1].split("</aside>")[0]
    assert f'href="/learn/?next={table}"' in browser.get(table).text
    assert browser.get("/learn/", {"next": table}).text.count(f'href="{table}"') == 2
    assert browser.get("/learn/", {"next": "//example.org/"}).context["back"] is None


def test_a_result_tells_seasons_of_one_name_apart_by_their_leagues(new_season, ada, deal):
    new_season()
    create_season(create_league(ada, "Family"), ada, name="Spring", first_day=TODAY, last_day=TODAY)
    page = result(ada, finish(ada, deal, 9).pk)
    assert ("Third floor" in page, "Family" in page) == (True, True)


def test_a_season_asks_only_for_days_that_are_left(new_season, ada, deal, clock):
    season = new_season(measure="skill", days=8)
    game = with_skill(finish(ada, deal, 9), 0)
    for offset, said in [(3, "You need 1 more day"), (6, "Too few days are left")]:
        clock.move_to(at(TODAY + timedelta(offset), "09:00"))
        assert said in browser_of(ada).get(f"/seasons/{season.pk}/").text
    assert "too few days" in result(ada, game.pk)

import re
import threading
import zoneinfo
from datetime import timedelta

import pytest
from django.core.management import call_command

from acesup_site.accounts.services import delete_player, update_player
from games import deal_picker
from games.engine import commitment_of, deck_of_seed, tokens
from games.models import Deal, Series
from games.services import deals
from leaderboards.services.leagues import delete_league, join, leave, remove_member
from tests.games.puzzles.support import own_puzzles, solve
from tests.support.client import error_of
from tests.support.factories import (
    DECK,
    TODAY,
    TOMORROW,
    WIN,
    at,
    browser_of,
    client_of,
    dealing,
    make_player,
    pick_the_known_deal,
    ranking,
    standings,
)
from tests.support.jobs import analyse


@pytest.fixture
def season(new_season):
    return new_season(sealed=True)


def play(player, season, moves, day="today", **body):
    return client_of(player).post(f"seasons/{season.pk}/deals/{day}/games/", moves=moves, **body)


def sealed_dates():
    return list(Deal.objects.exclude(series=Series.SITE).order_by("date").values_list("date"))


def test_one_try_that_stays_off_the_public_boards(season, ada, api):
    game = play(ada, season, WIN).json()
    assert (game["kind"], game["rank"], game["season"]) == ("first", None, str(season.pk))
    assert error_of(play(ada, season, WIN)) == (409, "game_over")
    assert standings(ada, season) == [(1, "ada", 48, 1)]
    assert (ranking("all"), api.get("me/").json()["played"]) == ([], 0)
    assert api.start().json()["kind"] == "first"
    assert 'id="again"' not in browser_of(ada).get(f"/games/{game['id']}/result/").text
    call_command("audit")


def test_a_download_cannot_spend_the_sites_first_try(season, ada, api):
    game = play(ada, season, dealing(2)).json()
    text = browser_of(ada).get(f"/games/{game['id']}/log.txt").content
    assert error_of(api.send("POST", "deals/today/games/", text, "text/plain")) == (400, "invalid")
    assert api.send("PUT", f"games/{game['id']}/moves/", text, "text/plain").status_code == 200


def test_a_deal_is_picked_and_committed_to_and_turns_in_its_zone(
    new_season, api, clock, monkeypatch
):
    monkeypatch.setattr(deals, "pick_in_subprocess", deal_picker.pick_in_subprocess)
    season = new_season(sealed=True, time_zone="Asia/Tokyo")
    path = f"seasons/{season.pk}/deals/{TODAY}/"
    opened = api.get(path).json()
    assert (opened["closes_at"], opened["seed"]) == ("2026-03-11T15:00:00Z", None)
    assert api.get(f"seasons/{season.pk}/deals/{TOMORROW}/").status_code == 404
    clock.move_to(at(TODAY, "15:30"))
    settled = api.get(path).json()
    assert commitment_of(settled["seed"]) == opened["commitment"]
    assert tokens(deck_of_seed(settled["seed"])) == settled["deck"]


def test_a_latecomer_plays_once_admitted_and_a_bot_never(season, league, ada, api):
    cy, robot = make_player("cy"), make_player("robot", bot=True)
    for player in (cy, robot):
        join(player, league.invite_code)
        assert error_of(play(player, season, [])) == (404, "not_found")
    assert "once the league’s owner admits you" in browser_of(cy).get(f"/seasons/{season.pk}/").text
    assert client_of(cy).post(f"seasons/{season.pk}/players/", player="cy").status_code == 403
    assert api.post(f"seasons/{season.pk}/players/", player="robot").status_code == 400
    assert api.post(f"seasons/{season.pk}/players/", player="CY").status_code == 200
    assert play(cy, season, []).status_code == 201


def test_whoever_joins_before_it_begins_needs_no_admission(new_season, league, clock):
    season, cy = new_season(sealed=True, first_day=TOMORROW), make_player("cy")
    join(cy, league.invite_code)
    clock.move_to(at(TOMORROW, "09:00"))
    assert play(cy, season, []).status_code == 201


@pytest.mark.parametrize("then", ["stays", "leaves", "hides", "becomes a bot", "is deleted"])
@pytest.mark.parametrize("how", ["/seasons/{}/deals/today/", "/api/v1/seasons/{}/deals/today/"])
def test_nobody_looks_unseen(season, league, api, bob, how, then):
    assert browser_of(bob).get(how.format(season.pk)).status_code == 200
    {
        "stays": lambda: None,
        "leaves": lambda: leave(league, bob),
        "hides": lambda: update_player(bob, is_hidden=True),
        "becomes a bot": lambda: update_player(bob, is_bot=True),
        "is deleted": lambda: delete_player(bob),
    }[then]()
    [row] = api.get(f"seasons/{season.pk}/standings/").json()["results"]
    assert (row["opened"], row["days"]) == ([str(TODAY)], 0)


def test_players_watch_each_other_once_the_day_settles_and_a_leaver_does_not(
    season, league, ada, bob, clock
):
    path = f"games/{play(ada, season, WIN).json()['id']}/"
    assert client_of(bob).get(path).status_code == 404
    clock.move_to(at(TOMORROW, "00:30"))
    assert client_of(bob).get(path).status_code == 200
    assert browser_of(bob).get(f"/seasons/{season.pk}/deals/{TODAY}/solution/").status_code == 200
    assert f"/seasons/{season.pk}/deals/{TODAY}/solution/" in browser_of(bob).get(f"/{path}").text
    leave(league, bob)
    join(bob, league.invite_code)
    assert client_of(bob).get(path).status_code == 404


def test_the_front_page_and_the_result_lead_to_the_deal_until_it_is_played(season, ada, api):
    link = f"/seasons/{season.pk}/deals/today/"
    assert link in browser_of(ada).get("/").text
    result = f"/games/{api.start(WIN).json()['id']}/result/"
    assert link in browser_of(ada).get(result).text
    play(ada, season, WIN)
    assert link not in browser_of(ada).get(result).text


def test_every_deal_is_made_ahead_the_first_too(new_season, work, clock):
    thursday, monday = TOMORROW, TOMORROW + timedelta(4)
    new_season(days=30, first_day=thursday, weekdays=[1, 4], sealed=True)
    work()
    assert sealed_dates() == [(thursday,)]
    clock.move_to(at(thursday, "00:01"))
    work()
    assert sealed_dates() == [(thursday,), (monday,)]


def test_a_link_to_a_deal_that_has_not_opened_leads_to_the_season(new_season, ada):
    season = new_season(first_day=TOMORROW, sealed=True)
    for day in ("today", TOMORROW):
        page = browser_of(ada).get(f"/seasons/{season.pk}/deals/{day}/", follow=True)
        assert "The next deal is on Thursday 12 March" in page.text


@pytest.mark.parametrize("then", ["leaves", "hides", "is deleted"])
def test_the_result_of_someone_who_has_gone_is_shown_and_not_ranked(season, league, ada, bob, then):
    play(bob, season, WIN)
    play(ada, season, dealing(1), finish=True)
    {
        "leaves": lambda: leave(league, bob),
        "hides": lambda: update_player(bob, is_hidden=True),
        "is deleted": lambda: delete_player(bob),
    }[then]()
    first, last = client_of(ada).get(f"seasons/{season.pk}/standings/").json()["results"]
    assert (first["player"], last["total"], last["opened"], last["withdrawn"]) == (
        "ada",
        48,
        [],
        True,
    )
    assert "Opened, no result" not in browser_of(ada).get(f"/seasons/{season.pk}/days/today/").text
    call_command("audit")


def test_deleting_the_league_keeps_its_players_games_from_everyone_else(
    season, league, ada, bob, clock
):
    path = f"games/{play(ada, season, WIN).json()['id']}/"
    delete_league(league, ada)
    clock.move_to(at(TOMORROW, "00:30"))
    assert [client_of(each).get(path).status_code for each in (ada, bob)] == [200, 404]


def test_a_game_reloaded_after_its_midnight_can_be_finished(new_season, ada, clock):
    season = new_season(sealed=True, time_zone="Asia/Tokyo")
    play(ada, season, dealing(2))
    clock.move_to(at(TODAY, "15:02"))
    browser, root = browser_of(ada), f"/seasons/{season.pk}/"
    for page in (f"{root}deals/today/", root):
        assert f'href="{root}deals/{TODAY}/"' in browser.get(page).text
    assert browser.get(f"{root}deals/{TODAY}/").context["todays_url"] == f"{root}deals/today/"


@pytest.mark.parametrize("zone", ["Asia/Calcutta", "Europe/Kiev"])
def test_a_zones_old_name_needs_none_of_the_systems_files(new_season, ada, zone):
    zoneinfo.reset_tzpath([])
    zoneinfo.ZoneInfo.clear_cache()
    try:
        season = new_season(sealed=True, time_zone=zone)
        assert f"/seasons/{season.pk}/" in browser_of(ada).get("/").text
    finally:
        zoneinfo.reset_tzpath()


def test_a_removed_member_gets_no_more_cards(season, league, ada, bob):
    game = play(bob, season, dealing(2)).json()
    remove_member(league, ada, league.memberships.get(player=bob).pk)
    assert client_of(bob).save(game, dealing(3)).status_code in (403, 404)
    client_of(bob).save(game, dealing(2), finish=True)
    browser = browser_of(bob)
    for path in (
        f"/api/v1/games/{game['id']}/",
        f"/games/{game['id']}/log.txt",
        "/account/export/",
    ):
        assert not re.search(r"\W+".join(DECK[-4:]), browser.get(path).getvalue().decode())


@pytest.mark.django_db(transaction=True)
def test_with_no_worker_a_first_deal_is_shuffled_and_then_opens(season, ada, monkeypatch):
    may_pick = threading.Event()

    def pick_slowly(*arguments):
        may_pick.wait(20)
        return pick_the_known_deal(*arguments)

    monkeypatch.setattr(deals, "pick_in_subprocess", pick_slowly)
    browser, table = browser_of(ada), f"/seasons/{season.pk}/deals/today/"
    page = browser.get(table)
    assert (page.status_code, "being shuffled" in page.text, "Refresh" in page) == (202, True, True)
    assert browser.get("/").status_code == 200
    may_pick.set()
    with deals._making_here:
        assert browser.get(table).status_code == 200


def test_mistakes_from_a_season_that_was_left_do_not_crowd_out_others(
    new_season, league, bob, clock
):
    season, api = new_season(sealed=True), client_of(bob)
    api.post(f"seasons/{season.pk}/deals/today/games/", moves=["d"] * 12, finish=True)
    clock.shift(timedelta(days=1))
    numbered = api.post("games/", number=7, moves=["d"] * 3, finish=True).json()
    solve(api, 1)
    analyse()
    clock.shift(timedelta(days=2))
    offered = {each["game"] for each in own_puzzles(api)}
    assert (len(offered), numbered["id"] in offered) == (1, False)
    leave(league, bob)
    assert {each["game"] for each in own_puzzles(api)} == {numbered["id"]}

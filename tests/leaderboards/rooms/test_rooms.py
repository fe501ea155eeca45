"""Rooms through their API: joining, deals, standings, the host's powers and what stays hidden."""

import json
from datetime import timedelta
from io import StringIO
from uuid import uuid4

import pytest
from django.core.management import CommandError, call_command

from acesup_site.accounts.export import export_json
from acesup_site.accounts.services import delete_player, sign_up
from common.players.models import Player
from games.models import Game
from leaderboards.models import Entry, League, PlayerScorecard
from leaderboards.rooms import services, tasks
from leaderboards.rooms.limits import WRONG_CODES
from leaderboards.rooms.models import MOST_PLAYERS, Seat
from leaderboards.rooms.selectors import comparison
from leaderboards.services.leagues import renew_invite
from tests.support.client import error_of
from tests.support.factories import (
    DECK,
    WIN,
    browser_of,
    clearing,
    client_of,
    make_guest,
    make_player,
    sign_in_as,
)
from tests.support.rooms import deal_now, finish_in, game_in, make_room

pytestmark = pytest.mark.usefixtures("db", "clock")


def named(name):
    return sign_up(name, None, viewer=None)


@pytest.fixture
def bob():
    return named("bob")


@pytest.fixture
def cy():
    return named("cy")


@pytest.fixture
def code(ada, bob):
    return make_room(ada, bob)


def room(code, player=None):
    response = client_of(player).get(f"rooms/{code}/")
    assert response.status_code == 200, response.content
    return response.json()


def column(code, *names):
    rows = room(code)["players"]
    return [(row["player"], *(row[name] for name in names)) for row in rows]


def host_of(code, viewer=None):
    return [row["player"] for row in room(code, viewer)["players"] if row["host"]]


def remove(code, by, player):
    seat = Seat.objects.get(room__code=code, player=player)
    return client_of(by).send("DELETE", f"rooms/{code}/players/{seat.pk}/", "")


def set_limit(code, by, seconds):
    body = json.dumps({"time_limit": seconds})
    return client_of(by).send("PUT", f"rooms/{code}/time-limit/", body)


class TestJoining:
    def test_a_room_has_its_host_and_a_link(self, api):
        response = api.post("rooms/")
        opened = response.json()
        assert response.status_code == 201
        assert opened["url"] == f"http://testserver/rooms/{opened['code']}/"
        assert (opened["phase"], opened["game"], opened["time_limit"]) == ("lobby", None, 300)
        assert column(opened["code"], "host", "cleared", "wins") == [("ada", True, 0, 0)]

    def test_the_same_id_opens_one_room_and_leads_nobody_else_to_it(self, api, bob):
        id = str(uuid4())
        first, again, other = (
            each.post("rooms/", id=id).json()["code"] for each in (api, api, client_of(bob))
        )
        assert first == again != other

    def test_a_code_is_read_as_people_type_it_and_joins_once(self, code, cy):
        for typed in (code.lower(), f"{code[:3]}-{code[3:]}", f" {code[:3]} {code[3:]}"):
            assert client_of(cy).post(f"rooms/{typed}/players/").json()["code"] == code
        assert column(code) == [("ada",), ("bob",), ("cy",)]

    def test_a_guest_needs_a_name(self, code):
        guest = client_of(make_guest())
        for path in ("rooms/", f"rooms/{code}/players/"):
            assert "Choose a name" in guest.post(path).json()["detail"]

    def test_a_full_room_says_so_until_someone_leaves(self, code, bob, cy):
        for number in range(MOST_PLAYERS - 2):
            services.join(code, Player.objects.create(username=f"player {number}"))
        assert error_of(client_of(cy).post(f"rooms/{code}/players/")) == (409, "room_full")
        assert client_of(bob).post(f"rooms/{code}/players/").status_code == 200
        services.leave(code, bob)
        assert len(client_of(cy).post(f"rooms/{code}/players/").json()["players"]) == MOST_PLAYERS

    def test_a_room_closes_a_day_after_its_last_play(self, code, ada, api, clock):
        clock.shift(timedelta(hours=23))
        deal_now(code, ada)
        clock.shift(timedelta(hours=23))
        tasks.purge_seats()
        assert len(room(code)["players"]) == 2
        clock.shift(timedelta(hours=2))
        tasks.purge_seats()
        assert error_of(api.get(f"rooms/{code}/")) == (410, "room_closed")
        assert error_of(api.post(f"rooms/{code}/players/")) == (410, "room_closed")
        assert (Seat.objects.count(), Game.objects.count()) == (0, 2)

    def test_guessing_is_stopped_but_not_the_play_at_that_address(self, code, api, cy, settings):
        settings.ACESUP_RATE_LIMITS = True
        guesser = client_of(cy)
        for _ in range(WRONG_CODES.hits + 1):
            assert client_of().get(f"rooms/{code}/").status_code == 200
        for _ in range(WRONG_CODES.hits // 2):
            assert error_of(client_of().get("rooms/AAAAAB/")) == (404, "not_found")
            assert error_of(guesser.post("rooms/AAAAAB/players/")) == (404, "not_found")
        assert guesser.post(f"rooms/{code}/players/").status_code == 429
        assert client_of().get(f"rooms/{code}/").status_code == 429
        assert api.get(f"rooms/{code}/").status_code == 200

    def test_a_code_lets_no_stranger_into_a_private_site(self, code, cy, settings):
        guest = client_of()
        guest.http.force_login(make_guest())
        settings.ACESUP_ACCESS = "private"
        for stranger in (client_of(), guest):
            assert stranger.get(f"rooms/{code}/").status_code == 401
            assert stranger.post(f"rooms/{code}/players/").status_code == 401
        assert client_of(cy).post(f"rooms/{code}/players/").status_code == 200


class TestADeal:
    def test_no_card_exists_until_the_countdown_ends(self, code, api, bob, clock):
        assert error_of(client_of(bob).post(f"rooms/{code}/deals/")) == (403, "forbidden")
        first, again = api.post(f"rooms/{code}/deals/"), api.post(f"rooms/{code}/deals/")
        assert (first.status_code, first.json()["phase"]) == (201, "countdown")
        assert (again.json()["deal"], again.json()["game"]) == (1, None)
        assert api.get("games/").json()["results"] == []
        clock.shift(services.COUNTDOWN)
        game = client_of(bob).get(f"games/{room(code, bob)['game']}/").json()
        assert (game["dealt"], game["rank"], game["season"]) == (DECK[:4], None, None)
        assert error_of(api.post(f"rooms/{code}/deals/")) == (409, "game_in_progress")

    def test_counts_climb_and_the_first_to_the_most_cards_wins(self, code, ada, bob, cy):
        services.join(code, cy)
        deal_now(code, ada)
        client_of(cy).save({"id": room(code, cy)["game"]}, clearing(5))
        assert column(code, "cleared", "finished")[0] == ("cy", 5, False)
        for player, cards in ((cy, 20), (bob, 30), (ada, 30)):
            assert room(code)["phase"] == "playing"
            finish_in(code, player, cards)
        assert room(code)["phase"] == "over"
        assert column(code, "rank", "wins") == [("bob", 1, 1), ("ada", 2, 0), ("cy", 3, 0)]
        assert not game_in(code, ada).timed_out

    def test_the_tally_runs_on_and_a_latecomer_plays_the_next_deal(self, code, ada, bob, cy):
        first = deal_now(code, ada).room.deal
        late = client_of(cy).post(f"rooms/{code}/players/").json()
        assert (late["game"], late["players"][-1]["playing"]) == (None, False)
        finish_in(code, ada, 48)
        finish_in(code, bob, 10)
        assert deal_now(code, ada).room.deal.seed != first.seed
        assert column(code, "cleared", "wins") == [("ada", 0, 1), ("bob", 0, 0), ("cy", 0, 0)]
        for player, cards in ((ada, 12), (bob, 3), (cy, 7)):
            finish_in(code, player, cards)
        assert column(code, "cleared", "wins") == [("ada", 12, 2), ("cy", 7, 0), ("bob", 3, 0)]

    @pytest.mark.parametrize(
        ("cards", "wins"), [((4, 9), [0, 1]), ((9, 9), [1, 1]), ((0, 0), [0, 0])]
    )
    def test_time_ends_a_deal_where_it_stands(self, code, ada, bob, api, clock, cards, wins):
        deal_now(code, ada)
        games = [{"id": room(code, player)["game"]} for player in (ada, bob)]
        for player, game, cleared in zip((ada, bob), games, cards, strict=True):
            client_of(player).save(game, clearing(cleared))
        clock.shift(300)
        assert error_of(api.save(games[0], WIN)) == (409, "game_over")
        assert api.stored(games[0])["timed_out"]
        assert [won for _name, won in sorted(column(code, "wins"))] == wins

    def test_the_host_changes_the_limit_of_a_running_deal(self, code, ada, bob, clock):
        deal_now(code, ada)
        assert set_limit(code, bob, None).status_code == 403
        assert [set_limit(code, ada, bad).status_code for bad in (29, 3601, "soon")] == [400] * 3
        assert set_limit(code, ada, None).json()["ends_at"] is None
        clock.shift(timedelta(hours=2))
        assert set_limit(code, ada, 60).json()["phase"] == "playing"
        clock.shift(15)
        assert room(code)["phase"] == "over"

    def test_nothing_is_shown_until_it_is_over_for_all(self, code, ada, bob, cy, api):
        deal_now(code, ada)
        services.join(code, cy)
        theirs = game_in(code, bob).pk
        assert error_of(client_of(bob).get(f"games/{theirs}/hint/")) == (403, "forbidden")
        mine = finish_in(code, ada, 1).pk

        def shown():
            download = browser_of(ada).get(f"/games/{mine}/log.txt")
            assert (download.status_code, "# date" in download.text) == (200, False)
            return (
                api.get(f"games/{theirs}/").status_code,
                api.get(f"games/{mine}/review/").status_code,
                DECK[-1] in download.text,
                all(row["game"] for row in room(code, ada)["players"][:2]),
            )

        assert shown() == (404, 409, False, False)
        finish_in(code, bob, 2)
        room(code)
        assert shown() == (200, 202, True, True)
        assert client_of(cy).get(f"games/{mine}/").status_code == 404
        assert not any(row["game"] for row in room(code)["players"])
        assert api.post(f"games/{mine}/branches/", round=0).status_code == 403

    def test_a_loser_is_shown_where_their_game_parted(self, code, ada, bob):
        deal_now(code, ada)
        won = finish_in(code, ada, 48)
        assert comparison(services.load_room(code, bob)) is None
        finish_in(code, bob, 10)
        compared = comparison(services.load_room(code, bob))
        assert (compared.game, compared.parting.round) == (won, clearing(10).count("d"))
        assert comparison(services.load_room(code, ada)) is None

    def test_its_games_are_on_no_board_and_its_pages_open(self, code, ada, bob, api, deal):
        before = api.get("me/").json()
        deal_now(code, ada)
        game = finish_in(code, ada, 48)
        finish_in(code, bob, 10)
        room(code)
        assert not (Entry.objects.exists() or PlayerScorecard.objects.exclude(cleared=""))
        assert api.get("me/").json() == before
        assert api.post(f"games/{game.pk}/challenge/").status_code == 403
        assert api.start().json()["kind"] == "first"
        for page in ("", "review/"):
            assert f'href="/rooms/{code}/"' in browser_of(ada).get(f"/games/{game.pk}/{page}").text

    def test_the_last_move_ends_the_deal_with_no_poll(
        self, code, ada, bob, api, django_capture_on_commit_callbacks
    ):
        deal_now(code, ada)
        mine = finish_in(code, ada, 3)
        with django_capture_on_commit_callbacks(execute=True):
            theirs = finish_in(code, bob, 4)
        assert api.get(f"games/{theirs.pk}/").status_code == 200
        assert browser_of(ada).get(f"/games/{mine.pk}/result/").url == f"/rooms/{code}/"

    def test_a_bot_may_play(self, code, ada):
        services.join(code, bot := make_player("robot", bot=True))
        deal_now(code, ada)
        assert finish_in(code, bot, 7).cleared == 7

    def test_a_poll_makes_two_queries(self, code, ada, django_assert_num_queries):
        deal_now(code, ada)
        with django_assert_num_queries(2):
            client_of().get(f"rooms/{code}/")


class TestTheHost:
    def test_one_who_leaves_hands_over_and_keeps_their_result(self, code, ada, bob, api):
        deal_now(code, ada)
        api.save({"id": room(code, ada)["game"]}, clearing(9))
        assert remove(code, ada, ada).status_code == 204
        finish_in(code, bob, 5)
        assert column(code, "host", "left", "wins") == [
            ("ada", False, True, 1),
            ("bob", True, False, 0),
        ]
        deal_now(code, bob)
        assert column(code) == [("bob",)]
        services.join(code, ada)
        assert column(code, "host", "wins") == [("bob", True, 0), ("ada", False, 1)]

    def test_an_absent_host_is_replaced_until_they_are_back(self, code, ada, bob, clock):
        for _ in range(3):
            clock.shift(30)
            assert host_of(code, bob) == host_of(code, ada) == ["ada"]
        clock.shift(50)
        assert host_of(code) == ["ada"]
        assert host_of(code, bob) == ["bob"]
        assert remove(code, bob, ada).status_code == 403
        assert host_of(code, ada) == ["ada"]

    def test_whoever_comes_to_an_empty_room_is_its_host(self, code, ada, bob, cy):
        services.leave(code, bob)
        services.leave(code, ada)
        assert services.join(code, cy).you.is_host

    def test_a_removed_player_stays_out_and_nobody_waits_for_them(self, code, ada, bob):
        deal_now(code, ada)
        assert remove(code, bob, ada).status_code == 403
        game = {"id": room(code, bob)["game"]}
        client_of(bob).save(game, clearing(20))
        mine = finish_in(code, ada, 3)
        assert [remove(code, ada, bob).status_code for _ in range(2)] == [204, 204]
        assert column(code, "wins") == [("ada", 1)]
        assert error_of(client_of(bob).post(f"rooms/{code}/players/")) == (403, "removed")
        assert error_of(client_of(bob).get(f"rooms/{code}/")) == (403, "removed")
        assert remove(code, bob, bob).status_code == 403
        assert client_of(bob).save(game, WIN).status_code == 409
        assert client_of(bob).get(f"games/{mine.pk}/").status_code == 404
        call_command("audit", stdout=StringIO())


class TestKeepingTheGroup:
    def test_one_tap_makes_the_league_and_one_accepts(self, code, ada, bob, cy):
        path = f"rooms/{code}/league/"
        assert client_of(cy).post(path).status_code == 403
        for player, members in ((bob, 1), (bob, 1), (ada, 2), (ada, 2)):
            assert client_of(player).post(path).json()["league"]["name"] == "bob and friends"
            assert League.objects.get().memberships.count() == members
        assert room(code)["league"]["id"] is None

    def test_a_renewed_invitation_closes_the_way_in(self, code, ada, bob):
        renew_invite(services.keep_group(code, ada).room.league, ada)
        assert client_of(bob).post(f"rooms/{code}/league/").status_code == 404


class TestAccounts:
    def test_a_deleted_host_leaves_a_room_that_goes_on(self, code, ada, bob):
        deal_now(code, ada)
        finish_in(code, bob, 5)
        delete_player(ada)
        assert column(code, "host", "wins") == [("bob", True, 1)]

    def test_nobody_waits_for_a_name_that_was_lost_by_signing_in(self, code, ada, bob):
        deal_now(code, ada)
        finish_in(code, ada, 5)
        sign_in_as(make_player("robert"), bob)
        assert room(code)["phase"] == "over"

    def test_an_account_with_a_password_keeps_its_game(self, code, ada):
        deal_now(code, ada)
        sign_in_as(make_player("robert"), ada)
        assert not game_in(code, ada).is_over

    def test_the_export_and_the_audit_cover_wins(self, code, ada, bob):
        deal_now(code, ada)
        finish_in(code, ada, 9)
        lost = finish_in(code, bob, 9)
        room(code)
        [exported] = json.loads("".join(export_json(ada)))["rooms"]
        assert (exported["code"], exported["wins"]) == (code, 1)
        bob.seats.get().games_won.add(lost)
        with pytest.raises(CommandError, match="Differences: 1"):
            call_command("audit", stdout=StringIO())
        call_command("audit", "--rebuild", stdout=StringIO())
        assert column(code, "wins") == [("ada", 1), ("bob", 0)]

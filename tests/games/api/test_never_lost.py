"""Saves and starts that are repeated, overtaken or misnamed."""

from uuid import uuid4

import pytest
from django.core.management import call_command

from games.models import Game
from games.services.deadlines import settle_due_days
from games.services.games import load_own_game, start_daily
from games.services.logs import save_log
from games.services.records import adopt_games
from tests.support.client import error_of
from tests.support.factories import (
    TOMORROW,
    WIN,
    YESTERDAY,
    at,
    browser_of,
    clearing,
    client_of,
    dealing,
    finish,
    make_deal,
    make_guest,
    make_player,
    position_after,
    ranking,
)


def running_out_of_moves():
    moves = ["d"] * 12
    while legal := position_after(moves).legal_moves():
        moves.append(str(legal[0]))
    return moves


def test_a_save_on_an_outdated_base_stores_nothing(api, deal):
    base, further = dealing(12), WIN[:-1]
    game = api.start(base).json()
    for _ in range(2):
        assert api.save(game, further, base=base).status_code == 200
    late = api.save(game, further[: len(base) + 1], base=base)
    assert error_of(late) == (409, "log_conflict")
    assert late.json()["game"]["moves"] == api.stored(game)["moves"] == further
    assert api.save(game, base).json()["moves"] == base


@pytest.mark.parametrize("route", ["games/", "deals/today/games/", "games/{}/branches/"])
def test_a_start_with_an_id_can_be_repeated(ada, api, deal, route):
    route = route.format(finish(ada, make_deal(YESTERDAY), 48).id)
    body = {"id": str(uuid4()), "round": 2}
    first, second = (api.post(route, **body) for _ in range(2))
    assert (second.status_code, second.json()) == (201, first.json())
    assert (first.json()["id"], Game.objects.count()) == (body["id"], 2)
    assert client_of(make_player("bob")).post(route, **body).json()["fields"].keys() == {"id"}


def test_a_game_kept_open_can_be_undone_and_then_finished(api, deal):
    game, moves = api.start().json(), running_out_of_moves()
    held = api.save(game, moves, keep_open=True).json()
    assert (held["status"], held["legal_moves"], held["rank"]) == ("playing", [], None)
    assert api.get(f"games/{game['id']}/review/").status_code == 409
    assert api.save(game, moves[:-1], keep_open=True).json()["legal_moves"]
    api.save(game, moves, keep_open=True)
    assert api.save(game, moves, keep_open=True, finish=True).json()["status"] == "no_moves"


def test_walking_away_from_a_game_kept_open_keeps_all_it_cleared(api, deal, clock):
    game, moves = api.start().json(), running_out_of_moves()
    api.save(game, moves, keep_open=True)
    clock.move_to(at(TOMORROW, "00:30"))
    settle_due_days()
    assert [api.stored(game)[name] for name in ("status", "timed_out")] == ["no_moves", True]
    assert ranking("all") == [(1, "ada", position_after(moves).cleared)]
    call_command("audit")


def test_a_finishing_save_that_signing_in_overtakes_reaches_the_board(ada, deal):
    guest = make_guest()
    loaded = load_own_game(start_daily(guest, deal, dealing(12)).id, guest)
    adopt_games(ada, guest)
    guest.delete()
    assert save_log(loaded, WIN).player == ada
    assert ranking() == [(1, "ada", 48)]


def test_a_guests_second_try_is_kept_unranked_and_off_the_table(ada, deal):
    guest, own = make_guest(), start_daily(ada, deal, clearing(5))
    finish(guest, deal, 48)
    start_daily(guest, deal, dealing(1))
    assert len(adopt_games(ada, guest)) == 2
    assert sorted(ada.games.values_list("kind", "status")) == [
        ("first", "playing"),
        ("practice", "ended"),
        ("practice", "won"),
    ]
    save_log(own, own.moves, finish=True)
    assert browser_of(ada).get("/").context["setup"]["game"]["id"] == str(own.id)
    assert ranking(board="best") == [(1, "ada", 5)]


@pytest.mark.parametrize("name", ["log", "Moves"])
def test_a_misnamed_log_cannot_end_a_first_try(api, deal, name):
    refused = api.post("deals/today/games/", finish=True, **{name: "d"})
    assert (refused.status_code, list(refused.json()["fields"])) == (400, [name])
    assert not Game.objects.exists()


def test_other_extra_fields_are_ignored(api, deal):
    assert api.post("deals/today/games/", finish=True, client="mine").status_code == 201
    assert api.post("deals/today/games/", finish=True, moves="d", log="x").status_code == 201


def test_a_file_without_its_line_breaks_ends_no_first_try(api, deal):
    joined = "# Aces Up Daily # date: 2026-03-11 # rules: standard " + " ".join(WIN)
    refused = api.send("POST", "deals/today/games/?finish=true", joined, "text/plain")
    assert error_of(refused) == (400, "unreadable_move")
    assert not Game.objects.exists()


def test_an_undo_that_arrives_after_the_move_was_made_again_is_refused(api, deal):
    game = api.start().json()
    move = game["legal_moves"][:1]
    undo = {"base": move, "revision": api.save(game, move).json()["revision"]}
    assert api.save(game, [], **undo).json()["moves"] == []
    assert api.save(game, move).json()["revision"] == undo["revision"] + 2
    assert error_of(api.save(game, [], **undo)) == (409, "log_conflict")
    assert api.stored(game)["moves"] == move

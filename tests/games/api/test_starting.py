"""POST deals/{day}/games/, POST games/ and POST games/{id}/branches/"""

import pytest

from games.engine import deck_of_seed, tokens
from games.models import Game
from tests.support.client import error_of
from tests.support.factories import (
    DECK,
    TOMORROW,
    WIN,
    YESTERDAY,
    at,
    clearing,
    client_of,
    dealing,
    make_deal,
    make_player,
)


def test_a_game_starts_with_no_body(api, deal):
    response = api.send("POST", "deals/today/games/", b"")
    game = response.json()
    assert (response.status_code, game["kind"], game["player"]) == (201, "first", "ada")
    assert (game["piles"], game["date"]) == ([[card] for card in DECK[:4]], "2026-03-11")


def test_replaying_the_day_does_not_improve_the_first_result(api, deal):
    api.start(clearing(20), finish=True)
    retry = api.start(WIN).json()
    assert (retry["kind"], retry["cleared"], retry["rank"]) == ("retry", 48, 1)
    assert api.get("leaderboards/today/").json()["me"]["cleared"] == 20
    assert api.get("leaderboards/today/", board="best").json()["me"]["cleared"] == 48
    assert api.get("me/").json()["wins"] == 0
    assert api.start(clearing(3), finish=True).json()["rank"] is None


def test_one_unfinished_game_on_a_deal(api, deal):
    game = api.start(dealing(1)).json()
    response = api.start(["d"] * 11 + ["m11"])
    assert error_of(response) == (409, "game_in_progress")
    assert response.json()["game"] == game


def test_a_log_refused_after_a_deal_uses_up_the_first_try(api, deal):
    game = api.start(["d", "d", "m11"]).json()["game"]
    assert (game["kind"], api.stored(game)["moves"]) == ("first", ["d", "d"])


@pytest.mark.parametrize("log", [["m11", "d"], ["d", "oops"], ["d"] * 1001])
def test_a_log_refused_before_any_deal_starts_nothing(api, deal, log):
    assert api.start(log).status_code in (400, 413)
    assert not Game.objects.exists()


def test_a_past_deal_is_practice_and_never_ranked(api, clock):
    make_deal(YESTERDAY)
    game = api.start(WIN, day=YESTERDAY).json()
    assert (game["kind"], game["rank"]) == ("practice", None)
    assert api.get("leaderboards/all/").json()["players"] == 0


def test_the_future_cannot_be_played(api, clock):
    make_deal(TOMORROW)
    assert error_of(api.start(day=TOMORROW)) == (404, "not_found")


def test_a_number_is_one_deal_under_any_rules(api):
    games = [api.post("games/", number=7, rules=rules).json() for rules in ("Classic", "strict")]
    assert [game["rules"] for game in games] == ["classic", "strict"]
    assert games[0]["dealt"] == games[1]["dealt"] == tokens(deck_of_seed("practice-7")[:4])
    assert (games[0]["kind"], games[0]["date"], games[0]["number"]) == ("practice", None, 7)
    assert api.post("games/").json()["number"] > 0


def test_playing_on_from_a_round_waits_for_the_day_to_settle(api, deal, clock):
    branches = f"games/{api.start(WIN).json()['id']}/branches/"
    assert error_of(api.post(branches, round=3)) == (403, "forbidden")
    clock.move_to(at(TOMORROW, "00:30"))
    for client in (api, api, client_of(make_player("bob"))):
        game = client.post(branches, round=3).json()
        assert (game["kind"], game["moves"]) == ("practice", dealing(3))


def test_a_practice_game_branches_at_any_round_that_it_has(api):
    branches = f"games/{api.post('games/', number=7, moves='d d').json()['id']}/branches/"
    assert api.post(branches, round=1).json()["moves"] == ["d"]
    assert error_of(api.post(branches, round=3)) == (400, "invalid")


@pytest.mark.parametrize("path", ["deals/today/games/", "games/", "games/?number=8"])
@pytest.mark.parametrize("header", ["# date: 2026-03-01", "# number: 7"])
def test_a_file_that_names_another_deal_uses_up_no_try(api, deal, path, header):
    response = api.send("POST", path, f"{header}\nd d", "text/plain")
    if (path, header) == ("games/", "# number: 7"):
        assert response.json()["number"] == 7
    else:
        assert error_of(response) == (400, "invalid")
        assert not Game.objects.exists()


@pytest.mark.parametrize(
    "path",
    [
        "deals/today/games/?finish=true",
        "games/?number=7&rules=classic",
        "games/{id}/moves/?finish=1",
    ],
)
@pytest.mark.parametrize(
    "file", [b"", b" \r\n", b"\xef\xbb\xbf", "\n".encode("utf-16"), b",,\n", b"# My game\n"]
)
def test_a_blank_file_is_refused_by_name(api, deal, path, file):
    game = api.post("games/", number=1).json()
    method = "PUT" if "moves" in path else "POST"
    refused = api.http.generic(
        method, f"/api/v1/{path.format(**game)}", file, CONTENT_TYPE="text/plain"
    )
    assert error_of(refused) == (400, "invalid")
    assert "The file is blank" in refused.json()["detail"]
    assert Game.objects.get().status == "playing"


@pytest.mark.parametrize(
    ("body", "kind"), [("", ""), ("# date: 2026-03-11", "text/plain"), ("{}", "application/json")]
)
def test_only_json_that_says_so_gives_up_before_the_first_move(api, deal, body, kind):
    refused = api.send("POST", "deals/today/games/?finish=true", body, kind)
    assert (error_of(refused), Game.objects.count()) == ((400, "invalid"), 0)
    assert api.post("deals/today/games/", finish=True).json()["status"] == "ended"


@pytest.mark.parametrize("body", ["", "{}", '{"moves": []}'])
def test_the_query_is_read_with_any_body(api, body):
    game = api.send("POST", "games/?number=7&rules=classic", body).json()
    assert (game["number"], game["rules"]) == (7, "classic")

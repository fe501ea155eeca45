"""PUT games/{id}/moves/"""

from uuid import UUID

import pytest

from games.refusals import Refusal
from games.services.games import load_own_game
from games.services.logs import save_log
from tests.support.client import error_of
from tests.support.factories import (
    CASES,
    DECK,
    TODAY,
    WIN,
    clearing,
    client_of,
    dealing,
    illegal_after,
    make_deal,
    make_player,
)


@pytest.fixture
def game(api, deal):
    return api.start().json()


def test_a_log_grows_deal_by_deal_to_a_win(api, game):
    for deals in range(1, 13):
        saved = api.save(game, dealing(deals)).json()
        assert (saved["stock"], saved["dealt"]) == (48 - 4 * deals, DECK[: 4 + 4 * deals])
        assert saved["rank"] is None
    won = api.save(game, WIN).json()
    assert (won["status"], won["cleared"], won["rank"], won["legal_moves"]) == ("won", 48, 1, [])


def test_undo_is_free_within_a_round(api, game):
    api.save(game, dealing(3)[:-1])
    assert api.save(game, dealing(2)).json()["moves"] == dealing(2)


@pytest.mark.parametrize("log", [[], dealing(3)[:-1], ["d"] * 12, ["d"] * 11 + ["m11"]])
def test_a_deal_is_never_taken_back_and_another_history_shows_nothing(api, game, log):
    stored = api.save(game, dealing(3)).json()
    response = api.save(game, log)
    assert error_of(response) == (409, "log_conflict")
    assert response.json()["game"] == stored == api.stored(game)


def test_an_unreadable_log_stores_nothing(api, game):
    response = api.save(game, ["d", "d", "x9"])
    assert error_of(response) == (400, "unreadable_move")
    assert (response.json()["move_number"], response.json()["game"]) == (3, game)
    assert api.stored(game) == game


def test_an_illegal_log_is_no_free_look_at_the_stock(api, game):
    legal = dealing(4)[:-1]
    log = [*legal, illegal_after(legal), "d", "d"]
    response = api.save(game, log, finish=True)
    assert error_of(response) == (400, "illegal_move")
    assert response.json()["move_number"] == len(legal) + 1
    assert response.json()["game"] == api.stored(game)
    assert (api.stored(game)["moves"], api.stored(game)["status"]) == (dealing(3), "playing")
    assert api.save(game, log, finish=True).json() == response.json()


def test_an_illegal_move_in_the_stored_round_changes_nothing(api, game):
    stored = api.save(game, dealing(4)[:-1]).json()
    assert api.save(game, [*dealing(3), "m11"]).json()["game"] == stored == api.stored(game)


@pytest.mark.parametrize(("log", "finish"), [(WIN, False), ([*WIN, "m14"], True), (["d"], True)])
def test_the_same_request_gets_the_same_answer_after_the_game_is_over(api, game, log, finish):
    first, second = (api.save(game, log, finish=finish) for _ in range(2))
    assert first.status_code == second.status_code == 200
    assert first.json() == second.json()
    assert error_of(api.save(game, [*log, "d"])) == (409, "game_over")


def test_a_refused_log_that_ended_the_game_is_refused_alike_again(api, db, clock):
    make_deal(TODAY, CASES["twelve deals and no move: nothing cleared"]["deck"].split())
    game = api.start().json()
    first, second = (api.save(game, ["d"] * 13) for _ in range(2))
    assert error_of(first) == (400, "illegal_move")
    assert first.json()["game"]["status"] == "no_moves"
    assert second.json() == first.json()
    assert error_of(api.save(game, ["d"] * 12 + ["x1"])) == (409, "game_over")


def test_a_gap_after_the_last_deal_keeps_the_game_alive(api, db, clock):
    case = CASES["a gap keeps the game alive after the last deal"]
    make_deal(TODAY, case["deck"].split())
    game = api.start(case["moves"].split()).json()
    assert (game["status"], game["legal_moves"], game["rank"]) == ("playing", ["m34"], None)


def test_finishing_early_ends_the_game_where_it_stands(api, game):
    ended = api.save(game, clearing(5), finish=True, cleared=48).json()
    assert (ended["status"], ended["cleared"], ended["legal_moves"]) == ("ended", 5, [])


def test_a_request_that_read_the_game_before_another_wrote_it_is_judged_again(api, ada, game):
    read_earlier = load_own_game(UUID(game["id"]), ada)
    api.save(game, dealing(3))
    with pytest.raises(Refusal) as refusal:
        save_log(read_earlier, ["d"] * 5)
    assert (refusal.value.code, refusal.value.game.moves.split()) == ("log_conflict", dealing(3))


def test_only_the_owner_saves(game):
    assert error_of(client_of(make_player("bob")).save(game, ["d"])) == (404, "not_found")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_log_can_be_plain_text(api, game, encoding):
    body = ("# café\r\n" + "\r\n".join(clearing(6)).upper()).encode(encoding)
    saved = api.send("PUT", f"games/{game['id']}/moves/?finish=true", body, "text/plain").json()
    assert (saved["moves"], saved["status"]) == (clearing(6), "ended")

"""A player's own mistakes come back in the stream."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from games.puzzles.models import OwnMistake
from games.services.games import start_daily
from tests.games.puzzles.support import attempt, own_puzzles, solve
from tests.support.factories import PASSWORD, browser_of, client_of, make_guest, make_player
from tests.support.jobs import analyse

# Each of these draws leaves a discard on the table.
CARELESS = ["d"] * 3


@pytest.fixture
def wait(clock):
    return lambda **time: clock.move_to(timezone.now() + timedelta(**time))


@pytest.fixture
def game(ada, api, deal):
    game = start_daily(ada, deal, CARELESS, finish=True)
    solve(api, 1)
    analyse()
    return game


def test_a_mistake_comes_back_after_a_day_and_then_ever_later_until_it_is_solved(api, game, wait):
    wait(hours=23)
    assert own_puzzles(api) == []
    wait(hours=2)
    puzzle = own_puzzles(api)[0]
    assert puzzle["game"] == str(game.id)

    def is_offered():
        return puzzle["id"] in [each["id"] for each in own_puzzles(api)]

    for days in (3, 7, 14, 30, 30):
        judged = attempt(api, puzzle["id"], []).json()
        assert (judged["solved"], judged["change"]) == (False, 0)
        wait(days=days, hours=-1)
        assert not is_offered()
        wait(hours=2)
        assert is_offered()
    assert attempt(api, puzzle["id"], puzzle["answer"]).json()["solved"]
    wait(days=100)
    assert not is_offered()


def test_nothing_is_told_of_a_mistake_while_its_deal_counts(ada, api, game):
    own = OwnMistake.objects.first()
    OwnMistake.objects.update(due_at=timezone.now())
    assert own_puzzles(api) == []
    assert attempt(api, own, own.mistake["moves"]).status_code == 404
    exported = json.loads(browser_of(ada).get("/account/export/").getvalue())["own_puzzles"]
    assert set(exported[0]) == {"puzzle", "game", "round", "due_at", "misses"}


def test_a_mistake_is_its_players_alone_and_hides_the_order_of_the_stock(api, game, wait):
    wait(days=2)
    puzzle, other = own_puzzles(api)[0], client_of(make_player("bob"))
    assert own_puzzles(other) == []
    assert attempt(other, puzzle["id"], puzzle["answer"]).status_code == 404
    stock = game.deck[-len(puzzle["unseen"]) :]
    assert puzzle["unseen"] == [str(card) for card in sorted(stock)]


def test_a_later_game_is_searched_and_a_repeated_mistake_is_one_puzzle(ada, api, game, wait):
    found = OwnMistake.objects.count()
    start_daily(ada, game.deal, [*CARELESS, "d"], finish=True)
    wait(days=2)
    assert len(own_puzzles(api)) == found + 1


@pytest.mark.parametrize("is_repeated_after_solving", [True, False])
def test_a_solved_mistake_comes_back_if_it_is_made_again(api, wait, is_repeated_after_solving):
    def play():
        api.post("games/", number=7, moves=CARELESS, finish=True)

    play()
    solve(api, 1)
    analyse()
    wait(days=2)
    puzzles = own_puzzles(api)
    if not is_repeated_after_solving:
        play()
    wait(minutes=1)
    assert {attempt(api, each["id"], each["answer"]).json()["solved"] for each in puzzles} == {True}
    wait(minutes=1)
    if is_repeated_after_solving:
        play()
    wait(days=2)
    analyse()
    assert len(own_puzzles(api)) == len(puzzles) * is_repeated_after_solving


def test_a_guests_mistakes_follow_them_into_an_account(ada, api, deal, wait):
    guest = make_guest()
    start_daily(guest, deal, CARELESS, finish=True)
    solve(client_of(guest), 1)
    wait(days=2)
    due = own_puzzles(client_of(guest))
    browser_of(guest).post("/account/sign-in/", {"username": "ada", "password": PASSWORD})
    assert due
    assert own_puzzles(api) == due


def test_a_mistake_on_a_numbered_deal_comes_back_too(api, clock, wait):
    game = api.post("games/", number=7, moves=CARELESS, finish=True).json()
    solve(api, 1)
    assert own_puzzles(api) == []
    wait(hours=25)
    assert {each["game"] for each in own_puzzles(api)} == {game["id"]}

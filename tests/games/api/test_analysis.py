"""GET games/{id}/review/ and GET games/{id}/hint/, with the task called in place of a worker."""

import pytest

from games.accuracy import accuracy
from games.models import PositionNote, Review
from games.practice_deals import random_graded_deal
from games.services.choices import count_choices
from games.services.deadlines import settle_due_days
from tests.support.client import error_of
from tests.support.factories import (
    TODAY,
    TOMORROW,
    WIN,
    at,
    clearing,
    client_of,
    dealing,
    finish,
    make_player,
)
from tests.support.jobs import analyse


def review_of(client, game):
    return client.get(f"games/{game['id']}/review/")


def computed_review(client, game):
    assert review_of(client, game).status_code == 202
    analyse()
    return review_of(client, game).json()


def test_a_review_adds_up_and_has_a_round_for_each_deal(api, deal):
    review = computed_review(api, api.start(dealing(5), finish=True).json())
    assert [each["round"] for each in review["rounds"]] == list(range(6))
    total = review["expected_at_start"] + review["luck"] - review["mistakes"]
    assert total == pytest.approx(review["final_score"])
    assert review["accuracy"] == accuracy(review["skill"]) < 50
    assert all(each["accuracy"] == accuracy(each["skill"]) for each in review["rounds"])
    mistake = review["rounds"][-1]["mistake"]
    assert mistake["sentence"] == f"Playing on was worth about {mistake['worth']} more cards."


def test_an_unfinished_game_has_no_review(api, deal):
    assert error_of(review_of(api, api.start(["d"]).json())) == (409, "game_in_progress")
    assert not Review.objects.exists()


def test_hindsight_moves_and_the_crowd_wait_for_the_day_to_settle(api, deal, clock):
    game = api.start(WIN).json()
    finish(make_player("bob"), deal, 48)
    client_of(make_player("cy")).start([*dealing(2), "d"], finish=True)
    finish(make_player("robot", bot=True), deal, 48)
    early = computed_review(api, game)["rounds"]
    assert {(each["best_line"], each["crowd"]) for each in early} == {(None, None)}
    assert review_of(client_of(), game).status_code == 404

    clock.move_to(at(TOMORROW, "00:30"))
    settle_due_days()
    assert not count_choices()
    late = review_of(client_of(), game).json()["rounds"]
    assert late[12]["best_line"]
    assert [late[number]["crowd"] for number in (1, 2, 12)] == [
        {"players": 3, "same": 3},
        {"players": 3, "same": 2},
        {"players": 2, "same": 2},
    ]


def test_whoever_may_watch_may_ask_and_uses_up_only_their_own_share(api, deal, clock):
    games = [api.start(clearing(cards), finish=True).json() for cards in range(8)]
    bob, visitor = client_of(make_player("bob")), client_of()
    assert review_of(bob, games[0]).status_code == 404
    assert not Review.objects.exists()
    clock.move_to(at(TOMORROW, "01:00"))
    assert [review_of(bob, game).status_code for game in games[:4]] == [202, 202, 202, 429]
    assert [review_of(visitor, game).status_code for game in games[3:7]] == [202, 202, 202, 429]
    assert review_of(api, games[7]).status_code == 202
    analyse()
    assert review_of(bob, games[0]).status_code == 200


def test_the_sum_starts_from_par_and_its_choices_are_the_games_skill(api, deal):
    game = api.start(["d", "d", "d"], finish=True).json()
    review = computed_review(api, game)
    assert (review["baseline"], review["baseline_is_par"]) == (deal.par, True)
    assert review["skill"] == api.stored(game)["skill"] < 0
    total = deal.par + review["skill"] + review["luck_from_baseline"]
    assert total == pytest.approx(review["final_score"])
    stopping = review["rounds"][-1]["mistake"]
    assert stopping["why"] == "The game stopped with 36 cards still to be drawn."
    assert stopping["tables"]["played"] == game["piles"]
    assert "good_tables" not in stopping


def test_the_same_game_gets_the_same_review_from_shared_work(api, deal):
    first = computed_review(api, api.start(WIN).json())
    notes = PositionNote.objects.count()
    bob = client_of(make_player("bob"))
    assert computed_review(bob, bob.start(WIN).json()) == first
    assert PositionNote.objects.count() == notes > 0


def test_one_player_cannot_fill_the_queue(api, deal):
    games = [api.start(clearing(cards), finish=True).json() for cards in range(4)]
    answers = [review_of(api, game) for game in [*games, games[0]]]
    assert [answer.status_code for answer in answers] == [202, 202, 202, 429, 202]
    assert answers[3]["Retry-After"]
    analyse()
    assert review_of(api, games[3]).status_code == 202


def test_a_hint_is_a_legal_way_through_the_round(api):
    game = api.post("games/", number=7, moves="d d").json()
    assert api.get(f"games/{game['id']}/hint/").status_code == 202
    analyse()
    moves = api.get(f"games/{game['id']}/hint/").json()["moves"]
    assert api.save(game, ["d", "d", *moves]).json()["stock"] == 36


def test_no_hint_while_the_deal_can_count(api, deal, clock):
    first_try = api.start().json()
    assert error_of(api.get(f"games/{first_try['id']}/hint/")) == (403, "forbidden")
    clock.move_to(at(TOMORROW, "00:10"))
    bob = client_of(make_player("bob"))
    hint = f"games/{bob.start(day=TODAY).json()['id']}/hint/"
    assert error_of(bob.get(hint)) == (403, "forbidden")
    clock.move_to(at(TOMORROW, "00:30"))
    assert bob.get(hint).status_code == 202


def test_a_graded_practice_deals_sum_starts_from_the_par_that_its_table_shows(api):
    graded = random_graded_deal("easy")
    game = api.post("games/", number=graded.number, moves=["d"], finish=True).json()
    review = computed_review(api, game)
    assert (review["baseline"], review["baseline_is_par"]) == (graded.par, True)

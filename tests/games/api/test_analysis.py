"""GET games/{id}/review/ and GET games/{id}/hint/, with the task called in place of a worker."""

from datetime import timedelta

import pytest

from games import tasks
from games.models import Hint, PositionNote, Review
from games.services import reviews
from games.services.choices import count_next_batch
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


def review_of(client, game):
    return client.get(f"games/{game['id']}/review/")


def computed_review(client, game):
    assert review_of(client, game).status_code == 202
    tasks.analyse()
    return review_of(client, game).json()


def test_a_review_adds_up_and_has_a_round_for_each_deal(api, deal):
    review = computed_review(api, api.start(dealing(5), finish=True).json())
    assert [each["round"] for each in review["rounds"]] == list(range(6))
    total = review["expected_at_start"] + review["luck"] - review["mistakes"]
    assert total == pytest.approx(review["final_score"])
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
    assert [count_next_batch(), count_next_batch()] == [True, False]
    late = review_of(client_of(), game).json()["rounds"]
    assert late[12]["best_line"]
    assert [late[number]["crowd"] for number in (1, 2, 12)] == [
        {"players": 3, "same": 3},
        {"players": 3, "same": 2},
        {"players": 2, "same": 2},
    ]


def test_only_the_owner_can_have_a_review_computed(api, deal, clock):
    game = api.start(WIN).json()
    clock.move_to(at(TOMORROW, "01:00"))
    assert review_of(client_of(make_player("bob")), game).status_code == 404
    assert not Review.objects.exists()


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
    tasks.analyse()
    assert review_of(api, games[3]).status_code == 202


def test_a_review_claimed_by_a_worker_that_died_is_taken_up_again(api, deal, clock):
    game = api.start(clearing(2), finish=True).json()
    review_of(api, game)
    assert reviews._claim_review()
    assert not reviews.compute_next_review()
    clock.shift(reviews.CLAIM + timedelta(seconds=1))
    assert reviews.compute_next_review()
    assert review_of(api, game).status_code == 200


def test_a_hint_is_a_legal_way_through_the_round(api):
    game = api.post("games/", number=7, moves="d d").json()
    assert api.get(f"games/{game['id']}/hint/").status_code == 202
    tasks.analyse()
    moves = api.get(f"games/{game['id']}/hint/").json()["moves"]
    assert api.save(game, ["d", "d", *moves]).json()["stock"] == 36


def test_a_hint_that_fails_holds_up_no_other_work(api, deal):
    Hint.objects.create(key="broken", view={})
    practice = api.post("games/", number=7).json()
    assert api.get(f"games/{practice['id']}/hint/").status_code == 202
    assert computed_review(api, api.start(clearing(2), finish=True).json())["final_score"] == 2
    assert api.get(f"games/{practice['id']}/hint/").status_code == 200
    assert not Hint.objects.filter(key="broken").exists()


def test_no_hint_while_the_deal_can_count(api, deal, clock):
    first_try = api.start().json()
    assert error_of(api.get(f"games/{first_try['id']}/hint/")) == (403, "forbidden")
    clock.move_to(at(TOMORROW, "00:10"))
    bob = client_of(make_player("bob"))
    hint = f"games/{bob.start(day=TODAY).json()['id']}/hint/"
    assert error_of(bob.get(hint)) == (403, "forbidden")
    clock.move_to(at(TOMORROW, "00:30"))
    assert bob.get(hint).status_code == 202

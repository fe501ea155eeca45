"""The worker's order of jobs, and jobs that fail or kill it."""

from contextlib import suppress
from datetime import timedelta

import pytest
from django.core.management import call_command

from common.jobs.jobs import A_FEW_TIMES, JOBS
from common.jobs.models import Claim
from common.jobs.tasks import purge_claims
from games.models import Game, Hint, Review
from games.selectors.jobs import oldest_unmeasured_age
from tests.support.client import error_of
from tests.support.factories import clearing
from tests.support.jobs import analyse


class Killed(BaseException):
    """Leaves the database as `kill -9` would."""


def break_solver(monkeypatch, name, error=RuntimeError):
    calls = []

    def broken(*args, **kwargs):
        calls.append(args)
        raise error

    monkeypatch.setattr(f"games.solver.{name}", broken)
    return calls


def work_for_minutes(clock):
    for _ in range(12):
        with suppress(Killed):
            analyse()
        clock.shift(A_FEW_TIMES.lease + timedelta(seconds=1))


def ask_for_review(api, cards):
    path = f"games/{api.start(clearing(cards), finish=True).json()['id']}/review/"
    assert api.get(path).status_code == 202
    return path


@pytest.mark.parametrize("error", [RuntimeError, Killed])
def test_reviews_that_keep_failing_end_and_lock_nobody_out(api, deal, clock, monkeypatch, error):
    calls = break_solver(monkeypatch, "review.review_choices", error)
    paths = [ask_for_review(api, cards) for cards in range(3)]
    work_for_minutes(clock)
    assert len(calls) == 3 * A_FEW_TIMES.attempts
    assert {error_of(api.get(path)) for path in paths} == {(409, "analysis_failed")}
    monkeypatch.undo()
    fourth = ask_for_review(api, 4)
    analyse()
    assert api.get(fourth).status_code == 200


def test_a_review_claimed_by_a_worker_that_died_is_taken_up_again(api, deal, clock, monkeypatch):
    path = ask_for_review(api, 2)
    break_solver(monkeypatch, "review.add_hindsight", Killed)
    with pytest.raises(Killed):
        analyse()
    monkeypatch.undo()
    analyse()
    assert api.get(path).status_code == 202
    clock.shift(A_FEW_TIMES.lease + timedelta(seconds=1))
    analyse()
    assert api.get(path).status_code == 200
    assert not Claim.objects.exists()


def test_a_hint_that_fails_holds_up_no_other_work(api, deal, clock):
    broken, sound = (f"games/{api.post('games/', number=n).json()['id']}/hint/" for n in (7, 8))
    api.get(broken)
    Hint.objects.update(view={})
    api.get(sound)
    review = ask_for_review(api, 2)
    analyse()
    assert [api.get(path).status_code for path in (broken, sound, review)] == [202, 200, 200]
    work_for_minutes(clock)
    assert error_of(api.get(broken)) == (409, "analysis_failed")


@pytest.mark.parametrize("new_start", ["a week", "audit"])
def test_a_failed_skill_is_told_and_tried_again_later(api, deal, clock, monkeypatch, new_start):
    game = api.start(clearing(2), finish=True).json()
    calls = break_solver(monkeypatch, "skill.measure_skill")
    work_for_minutes(clock)
    assert len(calls) == A_FEW_TIMES.attempts
    assert (api.stored(game)["skill"], api.stored(game)["skill_failed"]) == (None, True)
    monkeypatch.undo()
    if new_start == "audit":
        call_command("audit", "--rebuild")
    else:
        clock.shift(timedelta(days=8))
        purge_claims()
    analyse()
    assert api.stored(game)["skill"] < 0
    assert not api.stored(game)["skill_failed"]


def test_reviews_come_before_skill_and_first_tries_before_other_games(api, deal, monkeypatch):
    monkeypatch.setitem(vars(JOBS["skill"]), "batch_size", 1)
    first = api.start(clearing(1), finish=True).json()
    for number in range(3):
        api.post("games/", number=number, finish=True)
    ask_for_review(api, 2)
    ask_for_review(api, 3)
    assert analyse()
    assert Review.objects.filter(findings__isnull=False).count() == 1
    assert api.stored(first)["skill"] is None
    assert analyse()
    assert list(
        Game.objects.filter(skill=None).values_list("kind", "number").order_by("number")
    ) == [
        ("practice", 0),
        ("practice", 1),
    ]


def test_the_oldest_wait_for_marks_counts_no_game_in_play_or_given_up(
    api, deal, clock, monkeypatch
):
    api.post("games/", number=7)
    assert oldest_unmeasured_age() is None
    for cards in (1, 2):
        api.start(clearing(cards), finish=True)
        clock.shift(20)
    assert oldest_unmeasured_age() == pytest.approx(40, abs=5)
    break_solver(monkeypatch, "skill.measure_skill")
    work_for_minutes(clock)
    assert oldest_unmeasured_age() is None

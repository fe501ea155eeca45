"""The worker's order of jobs, and jobs that fail or kill it."""

from contextlib import suppress
from datetime import timedelta

import pytest
from django.core.management import call_command

from common.jobs.jobs import A_FEW_TIMES
from common.jobs.models import Claim
from common.jobs.tasks import purge_claims
from games.analysis.skill import measure_game, measure_games
from games.models import Game, Hint, Review
from games.selectors.analysis import oldest_unmeasured_age
from games.services.games import start_numbered
from games.tasks import purge_analysis
from tests.support.client import error_of
from tests.support.factories import TOMORROW, at, clearing, client_of, finish, make_deal, make_guest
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


@pytest.fixture
def measured(monkeypatch):
    """The games that the worker measures, in order."""
    games = []

    def measure(game):
        games.append(game)
        measure_game(game)

    monkeypatch.setattr(measure_games, "process", measure)
    return games


def test_first_tries_are_measured_oldest_first_and_before_any_review(
    api, deal, clock, measured, monkeypatch
):
    monkeypatch.setattr(measure_games, "batch_size", 1)
    firsts = []
    for _ in range(3):
        firsts.append(finish(make_guest(), deal, 1))
        clock.shift(1)
    practice = api.post("games/", number=7, finish=True).json()
    api.get(review := f"games/{practice['id']}/review/")
    assert [analyse(), analyse()] == [True, True]
    assert (measured, api.get(review).status_code) == (firsts[:2], 202)
    analyse()
    assert (measured[:3], api.get(review).status_code) == (firsts, 200)


def test_a_settled_days_backlog_holds_up_neither_todays_marks_nor_reviews(
    api, deal, clock, measured, monkeypatch
):
    monkeypatch.setattr(measure_games, "batch_size", 1)
    for _ in range(3):
        finish(make_guest(), deal, 1)
    clock.move_to(at(TOMORROW, "02:00"))
    todays = finish(make_guest(), make_deal(TOMORROW), 1)
    practice = api.post("games/", number=7, finish=True).json()
    api.get(review := f"games/{practice['id']}/review/")
    analyse()
    assert (measured[0], api.get(review).status_code) == (todays, 200)
    assert Game.objects.filter(skill=None).count() == 3


def test_players_take_turns_to_have_other_games_measured(ada, deal, clock, measured):
    bob = make_guest()
    for player in [ada] * 10 + [bob] + [ada] * 10:
        start_numbered(player, 7, "standard", finish=True)
        clock.shift(1)
    measure_games()
    assert [game.player for game in measured[:3]] == [ada, bob, ada]


def test_players_take_turns_to_have_games_reviewed(api, deal, clock):
    paths = [ask_for_review(api, cards) for cards in range(3)]
    clock.shift(1)
    others = ask_for_review(other := client_of(make_guest()), 4)
    clock.shift(1)
    analyse()
    analyse()
    assert [api.get(path).status_code for path in paths] == [200, 202, 202]
    assert other.get(others).status_code == 200


def test_an_old_review_is_deleted_and_comes_back_the_same_when_asked_for(api, deal, clock):
    path = ask_for_review(api, 20)
    analyse()
    clock.shift(timedelta(days=6))
    purge_analysis()
    review = api.get(path).json()
    clock.shift(timedelta(days=2))
    purge_analysis()
    assert not Review.objects.exists()
    assert api.get(path).status_code == 202
    analyse()
    assert api.get(path).json() == review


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

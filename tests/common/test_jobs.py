"""Owed work: turns, retries, giving up, and what the health checks are told."""

from contextlib import suppress
from datetime import timedelta

import pytest

from common.jobs.jobs import JOBS, UNTIL_DONE, GiveUp, Job, Policy, Postpone, TryAgain
from common.jobs.models import Claim
from common.jobs.selectors import failing_jobs
from common.players.models import Player
from tests.support.threads import at_once

POLICY = Policy(4, timedelta(seconds=10), timedelta(seconds=30))


@pytest.fixture
def job_of(db, clock):
    """Makes a job that deletes three guests, and raises `error` for the first of them."""
    guests = [Player.objects.create() for _ in range(3)]

    def job_of(error=None, policy=POLICY, **options):
        def delete(guest):
            tried.append(guest.pk)
            if error and guest == guests[0]:
                raise error
            guest.delete()

        tried = []
        return Job("toy", Player.objects.order_by("pk").all, delete, policy, **options), tried

    yield job_of
    del JOBS["toy"]


def seconds_of_attempts(job, tried, clock):
    seconds = []
    for second in range(0, 200, 5):
        tried.clear()
        job()
        seconds += [second] * bool(tried)
        clock.shift(5.01)
    return seconds


def test_a_failing_item_is_logged_and_shown_while_the_rest_go_on(job_of, caplog):
    job, tried = job_of(ValueError("what a row held"))
    assert not job()
    assert (len(tried), Player.objects.count()) == (3, 1)
    assert "The job 'toy' failed" in caplog.text
    assert failing_jobs() == {"toy": 1}
    assert Claim.objects.get().cause == "ValueError"
    Player.objects.all().delete()
    assert failing_jobs() == {}


@pytest.mark.parametrize(
    ("error", "seconds", "has_failed"),
    [
        (TryAgain("no answer"), [0, 10, 30, 60], True),
        (TryAgain("too fast", after=5), [0, 5, 10, 15], True),
        (TryAgain("too fast", after=90_000), [0, 30, 60, 90], True),
        (GiveUp("gone"), [0], True),
        (Postpone(40), [0, 40, 80, 120, 160], False),
    ],
)
def test_waits_double_up_to_a_cap_until_the_job_gives_up(job_of, clock, error, seconds, has_failed):
    told = []
    job, tried = job_of(error, on_failure=lambda row, cause, is_last: told.append(is_last))
    assert seconds_of_attempts(job, tried, clock) == seconds
    stuck = Player.objects.get()
    assert job.has_failed(stuck) == has_failed == bool(failing_jobs())
    assert told == ([False] * (len(seconds) - 1) + [True] if has_failed else [])
    job.forget(stuck)
    assert list(job.due()) == [stuck]


def test_an_item_that_keeps_killing_its_worker_is_shown_and_tried_less_often(job_of, clock, caplog):
    job, tried = job_of(SystemExit(), UNTIL_DONE)
    for _half_minute in range(60):
        with suppress(SystemExit):
            job()
        clock.shift(31)
    assert 5 < tried.count(Player.objects.get().pk) < 15
    assert (failing_jobs(), "its worker stopped" in caplog.text) == ({"toy": 1}, True)


@pytest.mark.parametrize("limit", [{"rows_a_turn": 1}, {"seconds_a_turn": 0}])
def test_a_turn_is_short_and_says_whether_more_is_due(job_of, limit):
    job, tried = job_of(**limit)
    assert [(job(), len(tried)) for _ in range(3)] == [(True, 1), (True, 2), (False, 3)]
    assert not Claim.objects.exists()


def test_two_workers_do_each_item_once(transactional_db, job_of):
    job, tried = job_of()
    at_once([job, job])
    assert sorted(tried) == sorted(set(tried))
    assert not Player.objects.exists()

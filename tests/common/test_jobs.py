"""Jobs: batches, retries, giving up, and what the health checks are told."""

import subprocess
import sys
from contextlib import suppress
from datetime import timedelta
from importlib import import_module

import pytest
from django.utils.module_loading import autodiscover_modules

from acesup_site.celery import app
from common.jobs.jobs import JOBS, UNTIL_DONE, GiveUp, Job, Policy, Postpone, TryAgain
from common.jobs.models import Claim
from common.jobs.schedule import SCHEDULE, periodic_task
from common.jobs.selectors import failing_jobs
from common.players.models import Player
from tests.support.processes import ROOT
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
        pending = Player.objects.order_by("pk").all
        return Job("toy", pending, delete, policy, interval=60, **options), tried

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
    job.reset(stuck)
    assert list(job.due()) == [stuck]


def test_an_item_that_keeps_killing_its_worker_is_shown_and_tried_less_often(job_of, clock, caplog):
    job, tried = job_of(SystemExit(), UNTIL_DONE)
    for _half_minute in range(60):
        with suppress(SystemExit):
            job()
        clock.shift(31)
    assert 5 < tried.count(Player.objects.get().pk) < 15
    assert (failing_jobs(), "its worker stopped" in caplog.text) == ({"toy": 1}, True)


@pytest.mark.parametrize("limit", [{"batch_size": 1}, {"batch_seconds": 0}])
def test_a_batch_is_short_and_says_whether_more_is_due(job_of, limit):
    job, tried = job_of(**limit)
    assert [(job(), len(tried)) for _ in range(3)] == [(True, 1), (True, 2), (False, 3)]
    assert not Claim.objects.exists()


def test_every_job_that_the_site_declares_is_found_by_celery_and_scheduled():
    autodiscover_modules("tasks")
    code = (
        "from acesup_site.celery import app; import sys; app.loader.import_default_modules();"
        "from common.jobs.jobs import JOBS; print(sorted(JOBS), 'numba' in sys.modules)"
    )
    environment = {"DJANGO_SETTINGS_MODULE": "tests.settings", "CELERY_SKIP_CHECKS": "1"}
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env=environment)
    import_module("acesup_site.urls")
    assert printed.decode() == f"{sorted(JOBS)} False\n"
    for job in JOBS.values():
        entry = SCHEDULE[job.task_name]
        assert (entry["schedule"], entry["options"]["queue"]) == (job.interval, job.queue)


def test_a_task_with_a_backlog_repeats_until_beat_sends_the_next(clock, monkeypatch):
    runs = []

    @periodic_task(name="backlog", interval=60)
    def backlog():
        runs.append(clock.shift(25))
        return True

    task = app.tasks["backlog"]
    monkeypatch.setattr(task, "apply_async", lambda args, queue: task(*args))
    task()
    assert len(runs) == 4


def test_two_workers_do_each_item_once(transactional_db, job_of):
    job, tried = job_of()
    at_once([job, job])
    assert sorted(tried) == sorted(set(tried))
    assert not Player.objects.exists()

"""Jobs: the one way in which workers claim, retry and give up on owed work.

What is owed is a set of rows in the database, and the queue carries only wake-up calls. A job works
on its rows one at a time, so that a row which fails holds up no other.
"""

import logging
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Generic

from celery import Task
from django.conf import settings
from django.db.models import Model, Q, QuerySet
from django.utils import timezone

from common.jobs import claims
from common.jobs.claims import Row
from common.jobs.models import Claim

logger = logging.getLogger(__name__)

_KILLED = "its worker stopped during the attempt"

# Every job that has been imported, by name.
JOBS: dict[str, "Job[Any]"] = {}


class TryAgain(Exception):
    """An attempt failed for a known cause. `after` is the wait in seconds that a service asked for.

    The cause is logged and stored, so it must hold no secret.
    """

    def __init__(self, cause: str, *, after: float = 0) -> None:
        super().__init__(cause)
        self.after = after


class GiveUp(Exception):
    """An attempt failed for a cause that no later attempt can mend."""


class Postpone(Exception):
    """The item cannot be done yet, and is left for `seconds`. This counts as no failure."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


@dataclass(frozen=True)
class Policy:
    """How often a job tries an item, and how long it waits in between."""

    # With None, the job never gives up.
    attempts: int | None = 3
    # The wait doubles with each failure, from the first to the longest.
    first_wait: timedelta = timedelta(seconds=2)
    longest_wait: timedelta = timedelta(seconds=2)
    # The item of a worker that was killed is taken up again after this long, or after its wait.
    lease: timedelta = timedelta(seconds=30)

    def wait_after(self, attempts: int, asked_seconds: float = 0) -> timedelta:
        """The wait after this many attempts. A wait that was asked for is capped like any other."""
        wait: timedelta = self.first_wait * 2 ** min(attempts - 1, 20)
        return min(timedelta(seconds=asked_seconds) or wait, self.longest_wait)


# For a computation, which fails the same way each time unless its worker was killed.
A_FEW_TIMES = Policy()
# For what the site cannot do without, such as making a deal or ending a day.
UNTIL_DONE = Policy(attempts=None, longest_wait=timedelta(minutes=5))


@dataclass(frozen=True)
class Job(Generic[Row]):
    """A kind of owed work. Calling a job takes one short turn at it."""

    # Stored in claims and shown by /readyz, so it must not change.
    name: str
    # Returns the rows that are owed, the most urgent first.
    owed: Callable[[], QuerySet[Row]]
    # Works on one row. It must be safe to repeat, and take the row out of `owed` once it is done.
    do: Callable[[Row], object]
    policy: Policy = A_FEW_TIMES
    # Called after each failed attempt with the row, the cause, and whether the job has given up.
    on_failure: Callable[[Row, str, bool], object] | None = None
    # A turn ends after this many rows, or with the row during which its seconds run out. Those
    # are `ACESUP_SECONDS_A_TURN` unless given.
    rows_a_turn: int = 50
    seconds_a_turn: float | None = None

    def __post_init__(self) -> None:
        JOBS[self.name] = self

    def __call__(self) -> bool:
        return self.take_turn(among=self.owed())

    def take_turn(self, among: QuerySet[Row]) -> bool:
        """Work for a moment on some of the owed rows, and return whether more of them are due."""
        seconds = self.seconds_a_turn
        deadline = time.monotonic() + (
            settings.ACESUP_SECONDS_A_TURN if seconds is None else seconds
        )
        rows = list(self.due(among)[: self.rows_a_turn + 1])
        for done, row in enumerate(rows):
            if done == self.rows_a_turn or (done and time.monotonic() > deadline):
                return True
            self.attempt(row)
        # A row can stay owed after a success, when it is worked on a part at a time.
        return bool(rows) and self.due(among).exists()

    def due(self, among: QuerySet[Row] | None = None) -> QuerySet[Row]:
        """The owed rows that are not with a worker, not waiting for a retry, and not failed."""
        held = Q(due_at__gt=timezone.now()) | Q(is_last_attempt=True)
        owed = self.owed() if among is None else among
        return owed.exclude(pk__in=claims.keys_of(Claim.objects.filter(held, job=self.name), owed))

    def has_failed(self, row: Row) -> bool:
        return claims.has_failed(self.name, row)

    def forget(self, row: Row) -> None:
        """Give a row a new start: it is due at once, with all of its attempts."""
        claims.claim_on(self.name, row).delete()

    def attempt(self, row: Row) -> None:
        """Work on one row, unless another worker has it. An error is recorded, and not raised."""
        # The key is read before `do` runs, because deleting a row clears its `pk`.
        stored, key = claims.claim_on(self.name, row), row.pk
        if not (attempts := self._claim(row)):
            return
        try:
            # Another worker may have done the row, or a part of it, since it was read.
            for current in self.owed().filter(pk=key):
                self.do(current)
        except Postpone as postponed:
            due_at = timezone.now() + timedelta(seconds=postponed.seconds)
            stored.update(attempts=0, is_last_attempt=False, due_at=due_at, cause="")
        except Exception as error:
            self._record_failure(row, error, attempts)
        else:
            stored.delete()

    def _claim(self, row: Model) -> int:
        """Hold a row, and return the number of this attempt. Returns 0 if the row is not due.

        An attempt is counted before it is made, so that one which kills its worker counts too.
        """
        now = timezone.now()

        def holding(attempts: int) -> dict[str, Any]:
            is_last = self.policy.attempts is not None and attempts >= self.policy.attempts
            # An item that keeps killing its worker must come back less and less often.
            due_at = now + max(self.policy.lease, self.policy.wait_after(attempts - 1))
            return {"attempts": attempts, "is_last_attempt": is_last, "due_at": due_at}

        claim, is_new = Claim.objects.get_or_create(
            job=self.name, key=claims.key_of(row), defaults=holding(1)
        )
        if is_new:
            return 1
        lapsed = Claim.objects.filter(
            pk=claim.pk, attempts=claim.attempts, due_at__lte=now, is_last_attempt=False
        )
        # Any attempt that ends by itself leaves a cause, or sets the count back to 0.
        was_killed = claim.attempts > 0 and not claim.cause
        cause = _KILLED if was_killed else claim.cause
        if not lapsed.update(**holding(claim.attempts + 1), cause=cause):
            return 0
        if was_killed:
            logger.warning("The job '%s' tries %s again: %s", self.name, row.pk, cause)
        return claim.attempts + 1

    def _record_failure(self, row: Row, error: Exception, attempts: int) -> None:
        is_known = isinstance(error, TryAgain | GiveUp)
        cause = str(error)[:200] if is_known else type(error).__name__
        is_last = isinstance(error, GiveUp) or attempts == self.policy.attempts
        logger.log(
            logging.WARNING if is_known and not is_last else logging.ERROR,
            "The job '%s' failed on %s, and %s: %s",
            *(self.name, row.pk, "has given up" if is_last else "will try again", cause),
            exc_info=None if is_known else error,
        )
        asked = error.after if isinstance(error, TryAgain) else 0
        wait = timedelta() if is_last else self.policy.wait_after(attempts, asked)
        claims.claim_on(self.name, row).update(
            is_last_attempt=is_last, due_at=timezone.now() + wait, cause=cause
        )
        if self.on_failure:
            self.on_failure(row, cause, is_last)


def keep_working(
    task: "Task[..., Any]", jobs: Iterable[Callable[[], bool]], until: float | None
) -> None:
    """Give each job a turn, and queue `task` again if any of them has more to do.

    This is the body of a recurring Celery task whose one argument is `until`. The task goes to the
    back of the queue, so the worker's other tasks run in between.
    """
    if any([job() for job in jobs]):  # noqa: C419 - every job gets its turn
        queue_again(task, until)


def queue_again(task: "Task[..., Any]", until: float | None) -> None:
    """Queue another turn of a recurring task, unless beat's next call is about to take over.

    Without that limit, each call of beat during a backlog would add an endless chain of tasks.
    """
    if until is None:
        schedule = settings.CELERY_BEAT_SCHEDULE.values()
        until = time.time() + next(
            each["schedule"] for each in schedule if each["task"] == task.name
        )
    if time.time() < until:
        task.delay(until)

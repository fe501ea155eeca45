"""Jobs: how workers claim, process, retry and give up on pending rows.

Pending work is in the database, and a Celery message only tells a worker to look for it. A job
processes its rows one at a time, so that a row which fails holds up no other.
"""

import logging
import time
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from datetime import timedelta
from functools import partial
from typing import Any, Generic

from django.conf import settings
from django.db.models import Model, Q, QuerySet
from django.utils import timezone

from common.batches import let_others_write
from common.jobs import claims, schedule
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


@dataclass(eq=False)
class Job(Generic[Row]):
    """Background work on rows. Declaring a job schedules it, and calling it runs one batch."""

    # Stored in claims and shown by /readyz, so it must not change.
    name: str
    # Returns the rows that wait to be processed, the most urgent first.
    pending: Callable[[], QuerySet[Row]]
    # Processes one row. It must be safe to repeat, and take a finished row out of `pending`.
    process: Callable[[Row], object]
    policy: Policy = A_FEW_TIMES
    _: KW_ONLY
    # The seconds between runs. While rows are left, one batch follows another without waiting.
    interval: int
    queue: str = "daily"
    # A job with a priority runs only when its queue's jobs with lower numbers have nothing due.
    # Such jobs share one Celery task, so they must give the same interval.
    priority: int | None = None
    # A batch ends after this many rows, or with the row during which its seconds run out. Those
    # are `ACESUP_BATCH_SECONDS` unless given.
    batch_size: int = 50
    batch_seconds: float | None = None
    # Whether to pause between batches, so that other processes can take SQLite's write lock.
    is_write_heavy: bool = False
    # Called after each failed attempt with the row, the cause, and whether the job has given up.
    on_failure: Callable[[Row, str, bool], object] | None = None

    def __post_init__(self) -> None:
        JOBS[self.name] = self
        run = self if self.priority is None else partial(run_by_priority, self.queue)
        schedule.periodic_task(name=self.task_name, interval=self.interval, queue=self.queue)(run)

    @property
    def task_name(self) -> str:
        """The Celery task that runs this job."""
        return self.name if self.priority is None else f"{self.queue} jobs by priority"

    def enqueue(self) -> None:
        """Ask a worker to run this job now."""
        schedule.enqueue(self.task_name, self.queue)

    def __call__(self) -> bool:
        return self.run_batch(self.due())

    def run_batch(self, due: QuerySet[Row]) -> bool:
        """Process the first of these due rows, and return whether any are left."""
        seconds = (
            settings.ACESUP_BATCH_SECONDS if self.batch_seconds is None else self.batch_seconds
        )
        deadline = time.monotonic() + seconds
        rows = list(due[: self.batch_size])
        for row in rows:
            self.attempt(row)
            if time.monotonic() > deadline:
                break
        has_more = bool(rows) and due.exists()
        if has_more and self.is_write_heavy:
            let_others_write()
        return has_more

    def due(self) -> QuerySet[Row]:
        """The pending rows that are not with a worker, not waiting for a retry, and not failed."""
        held = Q(due_at__gt=timezone.now()) | Q(is_last_attempt=True)
        rows = self.pending()
        return rows.exclude(pk__in=claims.keys_of(Claim.objects.filter(held, job=self.name), rows))

    def has_failed(self, row: Row) -> bool:
        return claims.has_failed(self.name, row)

    def reset(self, row: Row) -> None:
        """Clear a row's failed attempts, so that it is due at once."""
        claims.claim_on(self.name, row).delete()

    def attempt(self, row: Row, process: Callable[[Row], object] | None = None) -> None:
        """Process one row, unless another worker has it. An error is recorded, and not raised.

        `process` replaces the job's own, for a caller that is not a worker.
        """
        # The key is read before `process` runs, because deleting a row clears its `pk`.
        stored, key = claims.claim_on(self.name, row), row.pk
        if not (attempts := self._claim(row)):
            return
        try:
            # Another worker may have done the row, or a part of it, since it was read.
            for current in self.pending().filter(pk=key):
                (process or self.process)(current)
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


def run_by_priority(queue: str) -> bool:
    """Run a batch of each of a queue's prioritised jobs, as far as the first that has rows left.

    Returns whether one has. The next run starts again with the most urgent job, so urgent work
    never waits behind a backlog.
    """
    jobs = [job for job in JOBS.values() if job.queue == queue and job.priority is not None]
    return any(job() for job in sorted(jobs, key=lambda job: job.priority or 0))

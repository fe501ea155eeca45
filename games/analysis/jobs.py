"""The order in which the analysis worker takes its jobs."""

from collections.abc import Callable

from django.conf import settings
from django.db.models import QuerySet
from django.utils.module_loading import import_string

from acesup_site.work.claims import Row
from acesup_site.work.jobs import Job


def take_turn() -> bool:
    """Go down `ACESUP_ANALYSIS_JOBS` as far as the first job that has more to do.

    Returns whether one has. The next turn starts again from the top, so urgent work never waits
    behind a backlog.
    """
    return any(import_string(path)() for path in settings.ACESUP_ANALYSIS_JOBS)


def work_on(owed: QuerySet[Row], compute: Callable[[Row], None], *, most: int) -> bool:
    return Job("arena runs", owed.all, compute, rows_a_turn=most)()

from celery import shared_task

from common.jobs.jobs import keep_working
from games.arena import scoring, tidying  # noqa: F401 - /readyz finds the scoring job here


@shared_task
def tidy_arena(until: float | None = None) -> None:
    """End the abandoned runs, and delete the runs and logs that are no longer kept."""
    jobs = (tidying.end_abandoned_runs, tidying.delete_old_logs, tidying.delete_old_runs)
    keep_working(tidy_arena, jobs, until)

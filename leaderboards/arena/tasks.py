from celery import shared_task

from leaderboards.arena import services


@shared_task
def tidy_arena() -> None:
    services.end_abandoned_runs()
    services.purge_old_runs()

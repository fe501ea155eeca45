from celery import shared_task


@shared_task
def purge_submissions() -> None:
    """Do nothing. Release 1.1 sent this task, so one may still be queued after an upgrade."""

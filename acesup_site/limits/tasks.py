import time

from celery import shared_task

from acesup_site.common.batches import delete_in_batches
from acesup_site.limits.models import RateWindow


@shared_task
def purge_windows() -> None:
    """Delete the counts of rate-limit windows that have ended."""
    delete_in_batches(RateWindow.objects.filter(ends_at__lt=time.time()), 10_000)

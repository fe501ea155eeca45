import time

from acesup_site.web.limits.models import RateWindow
from common.batches import delete_in_batches
from common.jobs.schedule import periodic_task


@periodic_task(interval=3600)
def purge_windows() -> None:
    """Delete the counts of rate-limit windows that have ended."""
    delete_in_batches(RateWindow.objects.filter(ends_at__lt=time.time()), 10_000)

from celery import shared_task

from acesup_site.staff.dashboard import counting
from common.jobs.jobs import keep_working


@shared_task
def count_days(until: float | None = None) -> None:
    keep_working(count_days, [counting.count_days], until)

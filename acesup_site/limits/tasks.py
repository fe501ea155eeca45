import time

from celery import shared_task

from acesup_site.limits.models import RateWindow


@shared_task
def purge_windows() -> None:
    RateWindow.objects.filter(ends_at__lt=time.time()).delete()

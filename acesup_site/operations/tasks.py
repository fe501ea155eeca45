from functools import partial

from django.conf import settings
from django.utils import timezone

from acesup_site.operations.models import Heartbeat
from common.jobs.schedule import periodic_task


def heartbeat(queue: str) -> None:
    """Record that beat and the worker of this queue are both running."""
    Heartbeat.objects.update_or_create(queue=queue, defaults={"at": timezone.now()})


for queue in settings.ACESUP_QUEUES:
    periodic_task(name=f"heartbeat of {queue}", interval=20, queue=queue)(partial(heartbeat, queue))

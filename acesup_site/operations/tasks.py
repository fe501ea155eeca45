import logging
import time
from functools import partial

from celery.signals import task_prerun
from django.conf import settings
from django.db import Error, close_old_connections
from django.utils import timezone

from acesup_site.operations.models import Heartbeat
from common import agreement
from common.jobs.schedule import periodic_task


@task_prerun.connect
def wait_for_agreement(**signal: object) -> None:
    """Hold up a worker that disagrees with the database, which leaves its queue to the others."""
    while True:
        try:
            if agreement.holds():
                return
        except Error as error:
            logging.getLogger(__name__).warning("This part waits for the database: %s", error)
        close_old_connections()
        time.sleep(2)


def heartbeat(queue: str) -> None:
    """Record that beat and the worker of this queue are both running."""
    Heartbeat.objects.update_or_create(queue=queue, defaults={"at": timezone.now()})


for queue in settings.ACESUP_QUEUES:
    periodic_task(name=f"heartbeat of {queue}", interval=20, queue=queue)(partial(heartbeat, queue))

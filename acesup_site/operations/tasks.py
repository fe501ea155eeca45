from celery import shared_task
from django.utils import timezone

from acesup_site.operations.models import Heartbeat


@shared_task
def heartbeat(queue: str) -> None:
    """Record that beat and the worker of this queue are both running."""
    Heartbeat.objects.update_or_create(queue=queue, defaults={"at": timezone.now()})

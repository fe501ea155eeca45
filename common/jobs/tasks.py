from datetime import timedelta

from django.utils import timezone

from common.batches import delete_in_batches
from common.jobs.models import Claim
from common.jobs.schedule import periodic_task

_RETENTION = timedelta(days=7)


@periodic_task(interval=3600)
def purge_claims() -> None:
    """Delete old failures, so that the items which are still pending are tried again."""
    delete_in_batches(Claim.objects.filter(due_at__lt=timezone.now() - _RETENTION))

from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from common.batches import delete_in_batches
from common.jobs.models import Claim

_FAILURES_KEPT = timedelta(days=7)


@shared_task
def purge_claims() -> None:
    """Forget old failures, which gives the items that are still owed a new start."""
    delete_in_batches(Claim.objects.filter(due_at__lt=timezone.now() - _FAILURES_KEPT))

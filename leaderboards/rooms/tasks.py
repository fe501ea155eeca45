"""Keeps spare deals ready, and clears out closed rooms."""

from django.utils import timezone

from common.batches import delete_in_batches
from common.jobs.schedule import periodic_task
from leaderboards.rooms import spares  # noqa: F401 - it declares jobs
from leaderboards.rooms.models import CLOSES_AFTER, Seat


@periodic_task(interval=3600)
def purge_seats() -> None:
    """Forget who was in the rooms that have closed. Each player keeps their games."""
    delete_in_batches(Seat.objects.filter(room__played_at__lte=timezone.now() - CLOSES_AFTER))

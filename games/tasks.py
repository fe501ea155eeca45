"""The game's periodic Celery tasks."""

from datetime import timedelta

from django.utils import timezone

from common.batches import delete_in_batches
from common.jobs.schedule import periodic_task
from games.analysis import hints, reviews, skill  # noqa: F401 - they declare jobs
from games.models import Hint, PositionNote, Review
from games.services import choices, deadlines, deals  # noqa: F401 - they declare jobs

_ANALYSIS_RETENTION = timedelta(days=7)


@periodic_task(interval=60)
def make_deals() -> bool:
    """Make the site's missing daily and bonus deals, the soonest needed first."""
    deals.order_site_deals()
    return deals.make_ordered_deals()


@periodic_task(interval=3600)
def purge_analysis() -> None:
    """Delete old reviews, hints and notes on positions. They are computed again if wanted."""
    before = timezone.now() - _ANALYSIS_RETENTION
    delete_in_batches(Review.objects.filter(due_at__lt=before))
    delete_in_batches(Hint.objects.filter(made_at__lt=before))
    delete_in_batches(PositionNote.objects.filter(made_at__lt=before))

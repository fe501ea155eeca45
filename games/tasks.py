from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from acesup_site.common.batches import let_others_write
from games import days
from games.models import Hint, PositionNote
from games.selectors.deals import today
from games.services import choices, deadlines, deals, hints, reviews

_ANALYSIS_KEPT = timedelta(days=7)
_ROWS_PER_DELETE = 2000


@shared_task
def make_deals() -> None:
    """The coming week, and then the past one, so that a new site has an archive."""
    day = today()
    for first in (day, day - deals.DAYS_READY * days.DAY):
        list(deals.make_missing_deals(first, deals.DAYS_READY))


@shared_task
def settle_days() -> None:
    deadlines.settle_due_days()


@shared_task
def analyse() -> None:
    """One review at a time, so that a hint never waits behind more than one."""
    hints.compute_owed_hints()
    if reviews.compute_next_review():
        analyse.delay()


@shared_task
def count_choices() -> None:
    if choices.count_next_batch():
        count_choices.delay()


@shared_task
def purge_analysis() -> None:
    for cache in (Hint, PositionNote):
        old = cache.objects.filter(made_at__lt=timezone.now() - _ANALYSIS_KEPT)
        while cache.objects.filter(pk__in=old.values("pk")[:_ROWS_PER_DELETE]).delete()[0]:
            let_others_write()

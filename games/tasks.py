import time
from datetime import timedelta

from celery import shared_task
from django.conf import settings
from django.utils import timezone

from acesup_site.common.batches import delete_in_batches
from games import days
from games.analysis import jobs, skill
from games.deal_picker import pick_in_subprocess
from games.models import Claim, Hint, PositionNote
from games.selectors.deals import today
from games.services import choices, deadlines, deals

_ANALYSIS_KEPT = timedelta(days=7)


@shared_task
def make_deals() -> None:
    """The coming week, and then the past one, so that a new site has an archive."""
    day = today()
    for first in (day, day - deals.DAYS_READY * days.DAY):
        list(deals.make_missing_deals(first, deals.DAYS_READY, pick_in_subprocess))


@shared_task
def settle_days() -> None:
    deadlines.settle_due_days()


@shared_task
def analyse(until: float | None = None) -> None:
    """A short turn at what is owed, and more turns until beat's next call takes over.

    Going on for longer would add one endless chain of tasks with each call, during a backlog.
    """
    until = until or time.time() + settings.ACESUP_ANALYSIS_SECONDS
    if not jobs.take_turn():
        skill.load_solver()
    elif time.time() < until:
        analyse.delay(until)


@shared_task
def count_choices() -> None:
    if choices.count_next_batch():
        count_choices.delay()


@shared_task
def purge_analysis() -> None:
    """Failures are forgotten too, which gives their jobs a new start."""
    before = timezone.now() - _ANALYSIS_KEPT
    delete_in_batches(Hint.objects.filter(made_at__lt=before))
    delete_in_batches(PositionNote.objects.filter(made_at__lt=before))
    delete_in_batches(Claim.objects.filter(due_at__lt=before))

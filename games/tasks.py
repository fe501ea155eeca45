"""The recurring tasks of the game. `until` is how a task that has more to do calls itself."""

from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from common.batches import delete_in_batches
from common.jobs.jobs import keep_working, queue_again
from games.analysis import hints, jobs, reviews, skill  # noqa: F401 - /readyz finds their jobs here
from games.models import Hint, PositionNote
from games.puzzles import jobs as puzzle_jobs  # noqa: F401 - and this one's
from games.services import choices, deadlines, deals

_ANALYSIS_KEPT = timedelta(days=7)


@shared_task
def make_deals(until: float | None = None) -> None:
    """Order the site's missing deals, and make every series' orders, the soonest needed first."""
    if until is None:
        deals.order_site_deals()
    keep_working(make_deals, [deals.make_ordered_deals], until)


@shared_task
def settle_days(until: float | None = None) -> None:
    keep_working(settle_days, [deadlines.settle_days], until)


@shared_task
def analyse(until: float | None = None) -> None:
    """Work on hints, reviews and skill figures. With nothing owed, get the solver ready."""
    if jobs.take_turn():
        queue_again(analyse, until)
    else:
        skill.load_solver()


@shared_task
def count_choices(until: float | None = None) -> None:
    keep_working(count_choices, [choices.count_choices], until)


@shared_task
def purge_analysis() -> None:
    """Delete old hints and notes on positions, which are worked out again if they are wanted."""
    before = timezone.now() - _ANALYSIS_KEPT
    delete_in_batches(Hint.objects.filter(made_at__lt=before))
    delete_in_batches(PositionNote.objects.filter(made_at__lt=before))

"""The job that counts each day's players, so that the dashboard is quick on any size of site."""

import time
from datetime import timedelta

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Greatest
from django.utils import timezone

from acesup_site.staff.dashboard.models import DayCount
from common.jobs.jobs import Job
from games.days import DAY
from games.engine import Status
from games.models import Deal, Game, Kind
from games.selectors.deals import opened_deals
from leaderboards.challenges.selectors import finished_answers

DAYS_SHOWN = 30

_RECOUNT_WHILE_OPEN = timedelta(minutes=2)
_RECOUNT_ONCE_SETTLED = timedelta(hours=6)
# A day that is slow to count is counted less often, so that it takes at most 1% of a worker.
_WAIT_PER_SECOND_SPENT = timedelta(seconds=100)


def ask_for_recount() -> None:
    """Have every day that is shown counted again soon."""
    DayCount.objects.update(recount_at=None)


def _days_to_count() -> QuerySet[Deal]:
    now = timezone.now()
    recent = opened_deals().filter(date__gte=now.date() - timedelta(days=DAYS_SHOWN))
    return recent.filter(Q(daycount__recount_at=None) | Q(daycount__recount_at__lte=now))


def _count_day(deal: Deal) -> None:
    """Store a day's counts. `DayCount` says what each one means."""
    start, now = time.monotonic(), timezone.now()
    games = deal.games.filter(player__is_bot=False, player__removed_at=None).exclude(
        kind=Kind.PRACTICE
    )
    is_first_try = Q(kind=Kind.FIRST)
    counts = games.aggregate(
        players=Count("pk", filter=is_first_try),
        finishers=Count("pk", filter=is_first_try & Q(status__in=[Status.WON, Status.NO_MOVES])),
        games=Count("pk", filter=Q(finished_at__isnull=False)),
    )
    newcomers = games.filter(is_first_try, ~_played(deal, Q(date__lt=deal.date)))
    next_week = (deal.date + 7 * DAY, deal.date + 13 * DAY)
    counts |= newcomers.aggregate(
        newcomers=Count("pk"),
        back_next_day=Count("pk", filter=_played(deal, Q(date=deal.date + DAY))),
        back_next_week=Count("pk", filter=_played(deal, Q(date__range=next_week))),
    )
    # Looking only at the links opened in the month before keeps the query short.
    answers = finished_answers().filter(created_at__gte=deal.opens_at - timedelta(days=30))
    answers = answers.alias(at=Greatest("created_at", "finished_at"))
    counts["answers"] = answers.filter(at__gte=deal.opens_at, at__lt=deal.closes_at).count()
    usual_wait = _RECOUNT_ONCE_SETTLED if deal.is_settled else _RECOUNT_WHILE_OPEN
    wait = max(usual_wait, (time.monotonic() - start) * _WAIT_PER_SECOND_SPENT)
    counts |= {"counted_at": now, "recount_at": now + wait}
    DayCount.objects.update_or_create(deal=deal, defaults=counts)


def _played(deal: Deal, days: Q) -> Exists:
    """Match the games whose player began a first try, voided or not, on one of these days."""
    deals = Deal.objects.filter(days, series=deal.series_id)
    return Exists(Game.objects.filter(player=OuterRef("player"), kind=Kind.FIRST, deal__in=deals))


count_days = Job("counting days", _days_to_count, _count_day, interval=60, queue="analysis")

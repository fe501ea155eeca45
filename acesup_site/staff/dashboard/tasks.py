"""The job that counts each day's players, so that the dashboard is quick on any size of site."""

import time
from datetime import datetime, timedelta

from django.db.models import Count, Q, QuerySet
from django.db.models.functions import Greatest, Substr
from django.db.models.lookups import In
from django.utils import timezone

from acesup_site.staff.dashboard.models import DayCount
from common.jobs.jobs import Job
from games.engine import Status
from games.models import Deal, Kind
from games.selectors.deals import opened_deals
from leaderboards.challenges.selectors import finished_answers
from leaderboards.models import PlayerScorecard
from leaderboards.scorecards import MISSED

DAYS_SHOWN = 30
# A day's counts are final this long after it opens. Its newcomers' second week is then over.
FINAL_AFTER = timedelta(days=14, hours=1)

_RECOUNT_WHILE_OPEN = timedelta(minutes=2)
_RECOUNT_ONCE_SETTLED = timedelta(hours=6)
# A day that is slow to count is counted less often, so that it takes at most 1% of a worker.
_WAIT_PER_SECOND_SPENT = timedelta(seconds=100)


def _days_to_count() -> QuerySet[Deal]:
    now = timezone.now()
    recent = opened_deals().filter(date__gte=now.date() - timedelta(days=DAYS_SHOWN))
    return recent.filter(Q(daycount=None) | Q(daycount__recount_at__lte=now))


def _count_day(deal: Deal) -> None:
    """Store a day's counts. `DayCount` says what each one means."""
    start = time.monotonic()
    games = deal.games.filter(player__is_bot=False).exclude(kind=Kind.PRACTICE)
    is_first_try = Q(kind=Kind.FIRST)
    counts = games.aggregate(
        players=Count("pk", filter=is_first_try),
        finishers=Count("pk", filter=is_first_try & Q(status__in=[Status.WON, Status.NO_MOVES])),
        games=Count("pk", filter=Q(finished_at__isnull=False)),
    )
    # A scorecard begins on its player's first day.
    newcomers = PlayerScorecard.objects.filter(
        pk__in=games.values("player"), cleared_from=deal.date
    )
    counts |= newcomers.aggregate(
        newcomers=Count("pk"),
        back_next_day=Count("pk", filter=_came_back(days_later=1, for_days=1)),
        back_next_week=Count("pk", filter=_came_back(days_later=7, for_days=7)),
    )
    # Looking only at the links opened in the month before keeps the query short.
    answers = finished_answers().filter(created_at__gte=deal.opens_at - timedelta(days=30))
    answers = answers.alias(at=Greatest("created_at", "finished_at"))
    counts["answers"] = answers.filter(at__gte=deal.opens_at, at__lt=deal.closes_at).count()
    recount_at = _next_count_at(deal, seconds_spent=time.monotonic() - start)
    DayCount.objects.update_or_create(deal=deal, defaults={**counts, "recount_at": recount_at})


def _came_back(*, days_later: int, for_days: int) -> Q:
    """Match the scorecards with a game on any of `for_days` days, from `days_later` days in."""
    # `cleared` has a character for each day, and ends at the last day played. SQL counts from 1.
    those_days = Substr("cleared", days_later + 1, for_days)
    return ~Q(In(those_days, ["", MISSED * for_days]))


def _next_count_at(deal: Deal, seconds_spent: float) -> datetime | None:
    """Return when a day should be counted again, or None if its counts are final."""
    now = timezone.now()
    if now >= deal.opens_at + FINAL_AFTER:
        return None
    usual_wait = _RECOUNT_ONCE_SETTLED if deal.is_settled else _RECOUNT_WHILE_OPEN
    return now + max(usual_wait, seconds_spent * _WAIT_PER_SECOND_SPENT)


count_days = Job("counting days", _days_to_count, _count_day, interval=60, queue="analysis")

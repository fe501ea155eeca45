"""Counting each day in a worker, so that reading the counts costs the same on any size of site."""

import time
from datetime import timedelta

from django.db.models import Count, Q, QuerySet
from django.db.models.functions import Substr
from django.utils import timezone

from acesup_site.staff.dashboard.models import DayCount
from common.jobs.jobs import Job
from games.engine import Status
from games.models import Deal, Kind
from games.selectors.deals import opened_deals
from leaderboards.challenges.models import Answer
from leaderboards.models import PlayerScorecard
from leaderboards.scorecards import MISSED

DAYS_SHOWN = 30
# By then a newcomer's next week is over, and its last day has settled.
LAST_CHANGE = timedelta(days=14, hours=1)

_WHILE_OPEN, _AFTERWARDS = timedelta(minutes=2), timedelta(hours=6)
# A day that is slow to count is counted less often, so that it takes at most 1% of a worker.
_WAIT_PER_SECOND_SPENT = timedelta(seconds=100)


def _days_to_count() -> QuerySet[Deal]:
    now = timezone.now()
    recent = opened_deals().filter(date__gte=now.date() - timedelta(days=DAYS_SHOWN))
    return recent.filter(Q(daycount=None) | Q(daycount__recount_at__lte=now))


def _count_day(deal: Deal) -> None:
    start = time.monotonic()
    games = deal.games.filter(player__is_bot=False).exclude(kind=Kind.PRACTICE)
    first, finished = Q(kind=Kind.FIRST), Q(finished_at__isnull=False)
    counts = games.aggregate(
        players=Count("pk", filter=first),
        finishers=Count("pk", filter=first & Q(status__in=[Status.WON, Status.NO_MOVES])),
        games=Count("pk", filter=finished),
    )
    # A scorecard begins on its player's first day, and has one character for each day from then on.
    cards = PlayerScorecard.objects.filter(pk__in=games.values("player"), cleared_from=deal.date)
    counts |= cards.annotate(
        next_day=Substr("cleared", 2, 1), next_week=Substr("cleared", 8, 7)
    ).aggregate(
        newcomers=Count("pk"),
        back_next_day=Count("pk", filter=~Q(next_day__in=["", MISSED])),
        back_next_week=Count("pk", filter=~Q(next_week__in=["", MISSED * 7])),
    )
    answers = Answer.objects.filter(created_at__gte=deal.opens_at, created_at__lt=deal.closes_at)
    now, least_wait = timezone.now(), _AFTERWARDS if deal.is_settled else _WHILE_OPEN
    wait = max(least_wait, (time.monotonic() - start) * _WAIT_PER_SECOND_SPENT)
    recount_at = now + wait if now < deal.opens_at + LAST_CHANGE else None
    DayCount.objects.update_or_create(
        deal=deal, defaults={**counts, "answers": answers.count(), "recount_at": recount_at}
    )


count_days = Job("counting days", _days_to_count, _count_day, interval=60, queue="analysis")

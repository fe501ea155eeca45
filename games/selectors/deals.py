"""Reading deals. Those of the coming days are stored too, and nothing here returns one."""

from datetime import date, datetime
from itertools import count

from django.db.models import QuerySet
from django.utils import timezone

from common.queries import prepared
from games import days
from games.models import Deal, Series

# Stands in for the stored row wherever only its id, rules and zone are needed.
SITE_SERIES = Series(id=Series.SITE, secret="")


def opened_deals(series: Series = SITE_SERIES) -> QuerySet[Deal]:
    """A series' deals that have opened, newest first."""
    return _opened(series.pk, timezone.now())


def latest_deal(series: Series = SITE_SERIES) -> Deal | None:
    """The deal of a series that opened last. It is today's, unless today's is missing."""
    return next(iter(_latest(series.pk, timezone.now())), None)


def opened_deal_of(day: date, series: Series = SITE_SERIES) -> Deal | None:
    """A series' deal of one date, if it is stored and has opened."""
    return next(iter(_of_day(series.pk, timezone.now(), day)), None)


def today(series: Series = SITE_SERIES) -> date:
    """The date whose deal is open. After a change of zone it can trail or lead the calendar."""
    now = timezone.now()
    for day, closes_at in _latest_closing(series.pk, now):
        if now < closes_at:
            return day
        if now < days.times_of(day + days.DAY, series.zone, closes_at).closes_at:
            return day + days.DAY
    return now.astimezone(series.zone).date()


def times_for(day: date, series: Series = SITE_SERIES) -> days.Times:
    """The times that a deal of this date should have, to fit between its neighbours."""
    previous = Deal.objects.filter(series=series.pk, date=day - days.DAY)
    following = opened_deals(series).filter(date=day + days.DAY)
    return days.times_of(
        day,
        series.zone,
        previous.values_list("closes_at", flat=True).first(),
        following.values_list("opens_at", flat=True).first(),
    )


def deals_ready() -> int:
    """How many days in a row, from today, have their deal stored."""
    first = today()
    coming = Deal.objects.filter(series=Series.SITE, date__gte=first)
    stored = set(coming.values_list("date", flat=True))
    return next(ahead for ahead in count() if first + ahead * days.DAY not in stored)


def _opened(series_id: str, now: datetime) -> QuerySet[Deal]:
    return Deal.objects.filter(series=series_id, opens_at__lte=now).order_by("-date")


@prepared
def _latest(series_id: str, now: datetime) -> QuerySet[Deal]:
    return _opened(series_id, now)[:1]


@prepared
def _latest_closing(series_id: str, now: datetime) -> QuerySet[Deal, tuple[date, datetime]]:
    return _opened(series_id, now).values_list("date", "closes_at")[:1]


@prepared
def _of_day(series_id: str, now: datetime, day: date) -> QuerySet[Deal]:
    return _opened(series_id, now).filter(date=day)

from datetime import date

from django.db.models import QuerySet
from django.utils import timezone

from games import days
from games.models import Deal, Series

# Stands for the stored row wherever only its id, rules and zone are needed.
SITE_SERIES = Series(id=Series.SITE, secret="")


def opened_deals(series: Series = SITE_SERIES) -> QuerySet[Deal]:
    """Newest first. The deals of the coming days are stored too, but are never shown."""
    return Deal.objects.filter(series=series.pk, opens_at__lte=timezone.now()).order_by("-date")


def today(series: Series = SITE_SERIES) -> date:
    """The date whose deal is open. After a change of zone it can trail or lead the calendar."""
    now = timezone.now()
    if latest := opened_deals(series).values_list("date", "closes_at").first():
        day, closes_at = latest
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
    return Deal.objects.filter(series=Series.SITE, closes_at__gt=timezone.now()).count()

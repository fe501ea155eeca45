"""Making daily deals. Making one twice gives the same deal, and only one is ever stored."""

import threading
from collections.abc import Iterator
from datetime import date

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from acesup_site.common.errors import NotFound
from games import days
from games.deal_picker import Picker, pick_here, pick_in_subprocess
from games.models import Deal, Series
from games.selectors.deals import opened_deals, times_for, today

DAYS_READY = 7

_making_now = threading.Lock()


def site_series() -> Series:
    """Made on first use, so that a new database is empty and a backup can fill it."""
    return Series.objects.get_or_create(id=Series.SITE)[0]


def make_missing_deals(first: date, count: int, pick: Picker = pick_here) -> Iterator[Deal]:
    """The site's own deals."""
    series = site_series()
    reschedule_coming_deals(series)
    for offset in range(count):
        day = first + offset * days.DAY
        if not series.deals.filter(date=day).exists():
            yield make_deal(series, day, pick)


def opened_deal(written_day: str) -> Deal:
    """The site's deal of `today` or of a past date. Makes today's if no worker has."""
    day = read_day(written_day)
    deal = (opened_deals().filter(date=day) if day else opened_deals()).first()
    if deal and (day or deal.is_open):
        return deal
    current = today()
    if day not in (None, current):
        raise NotFound(_("There is no deal for %(day)s.") % {"day": day})
    series = site_series()
    reschedule_coming_deals(series)
    return make_deal_now(series, current)


def read_day(written: str) -> date | None:
    """The day in an address. None is `today`."""
    try:
        return None if written == "today" else days.read_date(written)
    except ValueError:
        raise NotFound(_("A day is written YYYY-MM-DD, or today.")) from None


def make_deal_now(series: Series, day: date) -> Deal:
    """For a process that stays, and should not hold the solver."""
    with _making_now:
        return series.deals.filter(date=day).first() or make_deal(series, day, pick_in_subprocess)


def make_deal(series: Series, day: date, pick: Picker = pick_here) -> Deal:
    rules = series.rules or settings.ACESUP_RULES
    secret = settings.ACESUP_DEAL_SECRET if series.pk == Series.SITE else series.secret
    made = {**pick(secret, day, rules), **times_for(day, series)._asdict()}
    return Deal.objects.get_or_create(series=series, date=day, defaults=made)[0]


@transaction.atomic
def reschedule_coming_deals(series: Series) -> None:
    """Follow a change of zone. A deal that has opened keeps its times, and the next abuts it."""
    coming = series.deals.filter(opens_at__gt=timezone.now()).order_by("date")
    for deal in coming.select_for_update():
        times = times_for(deal.date, series)
        if times != (deal.opens_at, deal.closes_at, deal.settles_at):
            coming.filter(pk=deal.pk).update(**times._asdict())

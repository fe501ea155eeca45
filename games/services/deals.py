"""Making daily and bonus deals. Making one twice gives the same deal, which is stored once."""

import threading
from collections.abc import Iterator
from datetime import date, datetime, timedelta

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from common.errors import Forbidden, NotFound, NotYet
from common.jobs.jobs import UNTIL_DONE, Job
from common.players.models import Player
from games import days
from games.deal_picker import (
    BonusPicker,
    Picker,
    pick_bonus_in_subprocess,
    pick_here,
    pick_in_subprocess,
)
from games.models import Deal, DealOrder, Series
from games.selectors.deals import SITE_SERIES, latest_deal, opened_deal_of, times_for, today
from games.selectors.visibility import has_earned
from games.solver import BONUS_DEALS

DAYS_READY = 7

# Held while a thread of this web process makes a deal. Nothing ever waits for it.
_making_here = threading.Lock()


class BeingShuffled(NotYet):
    """A deal that should be open is still being made."""

    def __init__(self) -> None:
        super().__init__(_("The cards are being shuffled. The table opens in a moment."))


def site_series(bonus_number: int = 0) -> Series:
    """The series of the site's daily deals, or of one of its bonus deals.

    It is made on first use, so that a backup can fill a new database.
    """
    return Series.objects.get_or_create(id=Series.ON_BOARDS[bonus_number])[0]


def opened_deal(written_day: str, series: Series = SITE_SERIES) -> Deal:
    """A series' deal of `today` or of a past date. The caller checks who may see the series.

    Raises `BeingShuffled` if today's deal is missing, after seeing to it that it is made.
    """
    day = read_day(written_day)
    deal = opened_deal_of(day, series) if day else latest_deal(series)
    if deal and (day or deal.is_open):
        return deal
    current = today(series)
    if day not in (None, current):
        raise NotFound(_("There is no deal for %(day)s.") % {"day": day})
    return _hurry_deal(site_series() if series.pk == Series.SITE else series, current)


def opened_bonus_deal(written_day: str, number: int, viewer: Player | None) -> Deal:
    """One of a day's bonus deals. Raises `Forbidden` unless it is earned or its day has settled.

    Raises `BeingShuffled` if today's are missing, after seeing to it that they are made.
    """
    if not 1 <= number <= BONUS_DEALS:
        raise NotFound(_("A day’s bonus deals are numbered 1 to %(last)d.") % {"last": BONUS_DEALS})
    daily = opened_deal(written_day)
    if not daily.is_settled and not has_earned(viewer, daily.date, number):
        raise Forbidden(_("To open this bonus deal, win the deal before it at the first try."))
    series = Series(id=Series.ON_BOARDS[number], secret="")
    if deal := opened_deal_of(daily.date, series):
        return deal
    if not daily.is_open:
        raise NotFound(_("There are no bonus deals for %(day)s.") % {"day": daily.date})
    _hurry_deal(site_series(1), daily.date)
    return series.deals.get(date=daily.date)


def read_day(written: str) -> date | None:
    """The date that an address names, or None for `today`."""
    try:
        return None if written == "today" else days.read_date(written)
    except ValueError:
        raise NotFound(_("A day is written YYYY-MM-DD, or today.")) from None


def order_deal(series: Series, day: date, needed_at: datetime | None = None) -> None:
    """Have a worker make a deal, unless it exists. By default it is needed when its day opens."""
    if not series.deals.filter(date=day).exists():
        defaults = {"needed_at": needed_at or days.times_of(day, series.zone).opens_at}
        DealOrder.objects.get_or_create(series=series, date=day, defaults=defaults)


def order_site_deals() -> None:
    """Order the site's deals of the coming week. The past week's give a new site an archive."""
    series, day = site_series(), today()
    reschedule_coming_deals(series)
    later = timezone.now() + DAYS_READY * days.DAY
    for each in _missing_days(series, day, range(-DAYS_READY, DAYS_READY)):
        # Nobody waits for a past day's deal, so it comes after those of the coming days.
        order_deal(series, each, later if each < day else None)
    bonus = site_series(1)
    for each in _missing_days(bonus, day, range(DAYS_READY)):
        # Today's follow today's daily deal. The others are slow to pick, so they come last.
        after = days.times_of(day, series.zone).opens_at if each == day else later + (each - day)
        order_deal(bonus, each, after + timedelta(seconds=1))


def _missing_days(series: Series, day: date, offsets: range) -> list[date]:
    wanted = {day + offset * days.DAY for offset in offsets}
    return sorted(wanted - set(series.deals.filter(date__in=wanted).values_list("date", flat=True)))


def make_missing_deals(first: date, count: int) -> Iterator[Deal]:
    """Make, in this process, the site's deals that are missing among `count` days from `first`."""
    series = site_series()
    reschedule_coming_deals(series)
    for offset in range(count):
        day = first + offset * days.DAY
        if not series.deals.filter(date=day).exists():
            yield make_deal(series, day)


def make_deal(series: Series, day: date, pick: Picker = pick_here) -> Deal:
    """Pick and store a series' deal for a date. If another process was first, return its deal."""
    rules = series.rules or settings.ACESUP_RULES
    secret = settings.ACESUP_DEAL_SECRET if series.pk == Series.SITE else series.secret
    made = {**pick(secret, day, rules), "needs_no_luck": True, **times_for(day, series)._asdict()}
    return Deal.objects.get_or_create(series=series, date=day, defaults=made)[0]


def make_bonus_deals(daily: Deal, pick: BonusPicker) -> None:
    """Pick and store all the bonus deals that follow one of the site's daily deals."""
    win_rate = daily.win_rate if daily.simulated_scores else 1.0
    picked = pick(settings.ACESUP_DEAL_SECRET, daily.date, daily.rules, win_rate)
    with transaction.atomic():
        # The times are read again, since a change of zone may have moved them during the pick.
        times = Deal.objects.select_for_update().values(*days.Times._fields).get(pk=daily.pk)
        for number, fields in enumerate(picked, start=1):
            made = {**fields, "needs_no_luck": True, **times}
            Deal.objects.get_or_create(series=site_series(number), date=daily.date, defaults=made)


@transaction.atomic
def reschedule_coming_deals(series: Series) -> None:
    """Move the times of the deals that have not opened, to follow a change of time zone.

    A deal that has opened keeps its times, and the next one opens when it closes. Bonus deals
    have the times of their daily deal, and move only with it.
    """
    if series.pk in Series.BONUS:
        return
    moving = Series.ON_BOARDS if series.pk == Series.SITE else [series.pk]
    coming = series.deals.filter(opens_at__gt=timezone.now()).order_by("date")
    for deal in coming.select_for_update():
        times = times_for(deal.date, series)
        if times != (deal.opens_at, deal.closes_at, deal.settles_at):
            Deal.objects.filter(series__in=moving, date=deal.date).update(**times._asdict())


def _fill_order(order: DealOrder) -> None:
    is_bonus = order.series_id in Series.BONUS
    series = site_series() if is_bonus else order.series
    # In a subprocess, so that a process which stays never holds the solver's memory.
    deal = series.deals.filter(date=order.date).first()
    deal = deal or make_deal(series, order.date, pick_in_subprocess)
    # Once a day has closed, nobody can earn its bonus deals.
    is_wanted = is_bonus and timezone.now() < deal.closes_at
    if is_wanted and not order.series.deals.filter(date=order.date).exists():
        make_bonus_deals(deal, pick_bonus_in_subprocess)
    order.delete()


make_ordered_deals = Job(
    "deals",
    lambda: DealOrder.objects.select_related("series").order_by("needed_at"),
    _fill_order,
    UNTIL_DONE,
    interval=60,
)


def _hurry_deal(series: Series, day: date) -> Deal:
    """Return a deal that should be open, or start making it and raise `BeingShuffled`."""
    order = DealOrder.objects.filter(series=series, date=day).first()
    if order is None:
        reschedule_coming_deals(series)
        order_deal(series, day)
        make_ordered_deals.enqueue()
    for order in make_ordered_deals.due().filter(series=series, date=day):
        if connection.in_atomic_block:
            # No other thread could see an order that is not committed.
            make_ordered_deals.attempt(order)
        elif _making_here.acquire(blocking=False):
            # The site may have no worker, or a busy one.
            threading.Thread(target=_make_here, args=[order], daemon=True).start()
    if deal := series.deals.filter(date=day).first():
        return deal
    raise BeingShuffled


def _make_here(order: DealOrder) -> None:
    try:
        make_ordered_deals.attempt(order)
    finally:
        _making_here.release()
        connection.close()

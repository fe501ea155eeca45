"""Setting a season up, changing its rules and deleting it."""

from collections.abc import Collection
from datetime import date, timedelta
from math import ceil
from typing import Any
from uuid import UUID

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from common import formats
from common.errors import Forbidden
from common.players.models import Player
from common.players.name_rules import problem_with
from common.text import is_visible, one_line
from games.days import read_zone
from games.models import DealOrder, Series
from leaderboards.models import League
from leaderboards.seasons.models import EntrantDay, Season
from leaderboards.seasons.services.deals import order_coming_deals
from leaderboards.seasons.services.entrants import enter, lock_unfinished
from leaderboards.seasons.visibility import Audience
from leaderboards.selectors.leagues import check_owner, lock_league

LONGEST_NAME = 50
MOST_DAYS = 366
EVERY_WEEKDAY = (1, 2, 3, 4, 5, 6, 7)


@transaction.atomic
def create_season(league: League, owner: Player, id: UUID | None = None, **rules: Any) -> Season:
    """Set up a season with the rules that `_new_season` takes. Raises `ValidationError`, by field.

    Calling it again with the same `id` and rules returns the season that was made.
    """
    lock_league(league.pk)
    check_owner(league, owner)
    season = _new_season(league, **rules)
    for other in league.seasons.filter(finished_at=None):
        if other.pk == id and _rules_of(other) == _rules_of(season):
            return other
        if not other.is_over:
            detail = _("A league runs one season at a time, and %(name)s is not over.")
            raise ValidationError({"first_day": detail % {"name": other}})
    # Games can outlive their season, and keep its series. Such an id cannot be used again.
    if id and not (Season.objects.filter(pk=id).exists() or Series.objects.filter(pk=id.hex)):
        season.id = id
    return _store(season)


@transaction.atomic
def change_season(season: Season, owner: Player, **rules: Any) -> Season:
    """Replace a season that has not begun by one with these rules, at the same address."""
    season = lock_unfinished(season, owner)
    changed = _new_season(season.league, **rules)
    if _rules_of(changed) == _rules_of(season):
        return season
    if season.has_begun:
        raise Forbidden(_("The season has begun, so its rules are fixed."))
    changed.id = season.id
    delete_season(season)
    return _store(changed)


def delete_season(season: Season) -> None:
    """Delete a season. Its games stay their players' own, and so does the series that they need."""
    EntrantDay.objects.filter(entrant__season=season).delete()
    season.delete()
    if season.series_id:
        Audience.objects.filter(series=season.series_id).delete()
        DealOrder.objects.filter(series=season.series_id).delete()
        Series.objects.filter(pk=season.series_id).exclude(deals__games__isnull=False).delete()


def usual_best(season: Season) -> int:
    """Return how many best days count unless the owner says otherwise: two thirds of them."""
    return ceil(2 * len(season.planned_days) / 3)


def _new_season(
    league: League,
    *,
    name: str,
    first_day: date,
    last_day: date,
    measure: str = "cleared",
    best: int | None = None,
    weekdays: Collection[int] = EVERY_WEEKDAY,
    sealed: bool = False,
    time_zone: str = "",
) -> Season:
    """Check a season's rules, and return it unsaved."""
    problems = {}
    season = Season(league=league, name=one_line(name), first_day=first_day, last_day=last_day)
    season.measure, season.weekdays = measure, sorted(set(weekdays))
    if len(season.name) > LONGEST_NAME or not is_visible(season.name):
        problems["name"] = _("A season’s name has 1 to 50 visible characters.")
    # A name that the league already has goes on working.
    elif (problem := problem_with(season.name)) and not league.seasons.filter(name=season.name):
        problems["name"] = problem
    try:
        zone = read_zone(time_zone or settings.ACESUP_TIME_ZONE)
        if sealed:
            season.series = Series(season.id.hex, settings.ACESUP_RULES, zone.key)
    except ValueError:
        problems["time_zone"] = _("That is not a time zone: write one such as Europe/Paris.")
    if first_day < season.today:
        today = formats.day(season.today, "long_year")
        problems["first_day"] = _("That day is past: today is %(day)s.") % {"day": today}
    elif first_day > season.today + timedelta(MOST_DAYS):
        problems["first_day"] = _("A season begins within a year.")
    if last_day < first_day:
        problems["last_day"] = _("The last day cannot come before the first.")
    elif (last_day - first_day).days >= MOST_DAYS:
        problems["last_day"] = _("A season lasts at most a year.")
    elif not (days := len(season.days)):
        problems["weekdays"] = _("None of the season’s days is one of these weekdays.")
    elif season.ranked_by.counts_best_days:
        season.best = usual_best(season) if best is None else best
        if not 1 <= season.best <= days:
            problems["best"] = _("Choose a number from 1 to %(days)d.") % {"days": days}
    if problems:
        raise ValidationError(problems)
    return season


def _rules_of(season: Season) -> tuple[object, ...]:
    days = (season.first_day, season.last_day, season.weekdays)
    return season.name, days, season.measure, season.best, season.sealed, season.zone.key


def _store(season: Season) -> Season:
    if season.series:
        season.series = Series.objects.create(
            id=season.id.hex,
            rules=season.series.rules,
            time_zone=season.series.time_zone,
            path=f"seasons/{season.id}/",
        )
    season.settle_due_at = timezone.now()
    season.save(force_insert=True)
    enter(season, season.league.memberships.all())
    order_coming_deals(season)
    return season

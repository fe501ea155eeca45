"""Setting a season up, ending it, and fixing its standings."""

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

from acesup_site.common.batches import let_others_write
from acesup_site.common.players import Player
from acesup_site.common.text import is_visible, one_line
from games.days import DAY, read_zone
from games.models import Series
from games.selectors.jobs import has_failed
from leaderboards.models import League
from leaderboards.seasons.entrants import enter, lock_running
from leaderboards.seasons.models import Entrant, Measure, Season
from leaderboards.seasons.selectors import first_tries, places_of, season_of_member, write_final
from leaderboards.services.leagues import check_owner, lock_league

LONGEST_NAME = 50
MOST_DAYS = 366
EVERY_WEEKDAY = (1, 2, 3, 4, 5, 6, 7)


def load_season(season_id: UUID, viewer: Player | None) -> Season:
    return finish_if_due(season_of_member(season_id, viewer))


def load_seasons(league: League, most: int | None = None) -> list[Season]:
    """Latest first."""
    return [finish_if_due(season) for season in league.seasons.order_by("-created_at")[:most]]


def load_latest_season(league: League) -> Season | None:
    return next(iter(load_seasons(league, most=1)), None)


def create_season(league: League, owner: Player, **rules: Any) -> Season:
    """`rules` are the arguments of `_new_season`. Raises `ValidationError`, by field."""
    _finish_running_if_due(league)
    with transaction.atomic():
        lock_league(league.pk)
        check_owner(league, owner)
        season = _new_season(league, **rules)
        if running := league.seasons.filter(finished_at=None).first():
            detail = _("A league runs one season at a time, and %(name)s is not over.")
            raise ValidationError({"first_day": detail % {"name": running}})
        return _store(season)


@transaction.atomic
def change_season(season: Season, owner: Player, **rules: Any) -> Season:
    """It is made anew, since nothing can have happened in it."""
    season = lock_running(season, owner)
    if season.has_begun:
        raise ValidationError({"first_day": _("The season has begun, so its rules are fixed.")})
    changed = _new_season(season.league, **rules)
    changed.id = season.id
    season.delete()
    return _store(changed)


@transaction.atomic
def end_early(season: Season, owner: Player) -> Season | None:
    """With the days that have closed, since not all have played today's. With none, it goes."""
    season = lock_running(season, owner)
    if season.last_day >= season.today:
        season.last_day, season.ended_early = season.today - DAY, True
    if not season.days:
        season.delete()
        return None
    season.save(update_fields=["last_day", "ended_early"])
    return season


def usual_best(season: Season) -> int:
    """A third of the days can be missed."""
    return ceil(2 * len(season.days) / 3)


def is_complete(season: Season, day: date) -> bool:
    """Whether the days through this one have settled, with every figure that ranks them."""
    if day >= season.today or timezone.now() < season.settles_at(day):
        return False
    if season.measure != Measure.SKILL:
        return True
    unmeasured = first_tries(season, day).filter(skill=None, voided=False)
    return all(map(has_failed, unmeasured.only("pk")))


def finish_if_due(season: Season) -> Season:
    if season.finished_at or not is_complete(season, season.days[-1]):
        return season
    # Worked out before the lock: a year of a large league takes a while.
    places = places_of(season)
    with transaction.atomic():
        lock_league(season.league_id)
        running = Season.objects.filter(pk=season.pk, finished_at=None)
        if running.update(finished_at=timezone.now()):
            for entrant, _name, standing in places:
                Entrant.objects.filter(pk=entrant.pk).update(final=write_final(standing))
    season.refresh_from_db(fields=["finished_at"])
    return season


def finish_before_leaving(league: League, **kwargs: Any) -> None:
    """If no worker or page has yet, so that a champion who goes takes the title with them."""
    _finish_running_if_due(league)


def finish_due_seasons() -> None:
    # A season's last day that counts is within a week of its last day.
    ending = Season.objects.filter(finished_at=None, last_day__lte=timezone.now().date() + 8 * DAY)
    for season in ending.select_related("series"):
        if finish_if_due(season).finished_at:
            let_others_write()


def _finish_running_if_due(league: League) -> None:
    for season in league.seasons.filter(finished_at=None):
        finish_if_due(season)


def _new_season(
    league: League,
    *,
    name: str,
    first_day: date,
    last_day: date,
    measure: str = Measure.CLEARED,
    best: int | None = None,
    weekdays: Collection[int] = EVERY_WEEKDAY,
    sealed: bool = False,
    time_zone: str = "",
) -> Season:
    problems = {}
    season = Season(league=league, name=one_line(name), first_day=first_day, last_day=last_day)
    season.measure, season.weekdays = measure, sorted(set(weekdays))
    if len(season.name) > LONGEST_NAME or not is_visible(season.name):
        problems["name"] = _("A season's name has 1 to 50 visible characters.")
    try:
        zone = read_zone(time_zone or settings.ACESUP_TIME_ZONE)
        if sealed:
            season.series = Series(season.id.hex, settings.ACESUP_RULES, zone.key)
    except ValueError:
        problems["time_zone"] = _("That is not a time zone: write one such as Europe/Paris.")
    if first_day < season.today:
        problems["first_day"] = _("That day is past: today is %(day)s.") % {"day": season.today}
    elif first_day > season.today + timedelta(MOST_DAYS):
        problems["first_day"] = _("A season begins within a year.")
    if last_day < first_day:
        problems["last_day"] = _("The last day cannot come before the first.")
    elif (last_day - first_day).days >= MOST_DAYS:
        problems["last_day"] = _("A season lasts at most a year.")
    elif not (days := len(season.days)):
        problems["weekdays"] = _("None of the season's days is one of these weekdays.")
    elif measure == Measure.CLEARED:
        season.best = usual_best(season) if best is None else best
        if not 1 <= season.best <= days:
            problems["best"] = _("Choose from 1 to the season's %(days)d days.") % {"days": days}
    if problems:
        raise ValidationError(problems)
    return season


def _store(season: Season) -> Season:
    if season.series:
        # The series has the season's id, by which a deal finds its address.
        rules = {"rules": season.series.rules, "time_zone": season.series.time_zone}
        season.series = Series.objects.create(id=season.id.hex, **rules)
    season.save(force_insert=True)
    members = season.league.memberships.filter(player__is_bot=False)
    enter(season, members.values_list("player", flat=True))
    return season

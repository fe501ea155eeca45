"""Ending a season, and making its standings final.

The clock decides when a season is due. A worker usually finishes it, and the loaders here do so
when none has.
"""

from collections.abc import Iterable
from datetime import timedelta
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from common.jobs.jobs import UNTIL_DONE, Job
from common.players.models import Player
from games.days import DAY
from games.models import DealOrder
from games.services.deadlines import end_if_overdue
from leaderboards.seasons.models import Season
from leaderboards.seasons.selectors.progress import Stage, stage_of, unfinished_games
from leaderboards.seasons.services import standings
from leaderboards.seasons.services.posts import announce_next
from leaderboards.seasons.services.rules import delete_season
from leaderboards.seasons.visibility import season_of_member
from leaderboards.selectors.leagues import check_owner, lock_league

_WAIT_FOR_FIGURES = timedelta(seconds=30)


def load_season(season_id: UUID, viewer: Player | None) -> Season:
    """Return a season to a member of its league, finished if it is due."""
    return finish_if_due(season_of_member(season_id, viewer))


def load_seasons(seasons: Iterable[Season]) -> list[Season]:
    """Return seasons that a selector found, with those that are due finished."""
    return [finish_if_due(season) for season in seasons]


def finish_if_due(season: Season) -> Season:
    """Make the standings final if the time to check has passed and every figure is in."""
    if season.finished_at or not season.is_over:
        return season
    # A worker ends overdue games within a minute. Where none runs, each request ends a few.
    for game in unfinished_games(season, season.last_day):
        end_if_overdue(game)
    if timezone.now() >= season.final_at and stage_of(season) is Stage.CHECKING:
        _finish(season)
    return season


def confirm_result(season: Season, owner: Player) -> None:
    """Make the standings final now, without waiting for the time to check to pass."""
    check_owner(season.league, owner)
    if stage_of(season) not in (Stage.CHECKING, Stage.FINISHED):
        raise ValidationError({"season": _("Some results are still to come.")})
    _finish(season)


@transaction.atomic
def end_early(season: Season, owner: Player) -> Season | None:
    """End a season with the days that have closed, since not everyone has played today's deal.

    If no day has closed, the season is deleted and None is returned.
    """
    lock_league(season.league_id)
    check_owner(season.league, owner)
    current = Season.objects.filter(pk=season.pk).first()
    if current is None or current.is_over:
        return current
    if not current.closed_days:
        delete_season(current)
        return None
    current.planned_last_day, current.last_day = current.last_day, current.today - DAY
    current.ended_early, current.settle_due_at, current.deals_due_at = True, timezone.now(), None
    current.save()
    DealOrder.objects.filter(series=current.series_id).delete()
    entrants = standings.lock_entrants(current)
    standings.store([(each, each.record.with_day(current.today, None)) for each in entrants])
    return current


@transaction.atomic
def _finish(season: Season) -> None:
    lock_league(season.league_id)
    now = timezone.now()
    unfinished = Season.objects.filter(pk=season.pk, finished_at=None)
    if unfinished.update(finished_at=now, settle_due_at=now):
        standings.make_final(season)
    season.refresh_from_db(fields=["finished_at", "settle_due_at"])


def _settle(season: Season) -> None:
    """Take a season's next step, and store when the one after it is due."""
    due_at = announce_next(finish_if_due(season), _WAIT_FOR_FIGURES)
    if due_at is None and not season.finished_at:
        due_at = max(season.final_at, timezone.now() + _WAIT_FOR_FIGURES)
    # If the owner has ended or confirmed the season meanwhile, it must stay due.
    unchanged = Season.objects.filter(pk=season.pk, settle_due_at=season.settle_due_at)
    unchanged.update(settle_due_at=due_at)


def _due_to_settle() -> QuerySet[Season]:
    due = Season.objects.filter(settle_due_at__lte=timezone.now())
    return due.select_related("league", "series").order_by("settle_due_at")


settle_seasons = Job("seasons", _due_to_settle, _settle, UNTIL_DONE, interval=60)

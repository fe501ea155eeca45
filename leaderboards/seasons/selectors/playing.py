"""What the table, a result and a replay say about seasons.

Each function costs at most one query for a player who is in no season.
"""

from contextlib import suppress
from datetime import date
from typing import Any, NamedTuple
from zoneinfo import ZoneInfoNotFoundError

from django.db.models import QuerySet

from common.players.models import Player
from common.queries import prepared
from games.models import Deal, Game, Kind
from games.selectors.analysis import skill_has_failed
from leaderboards.seasons.cells import SeasonRow
from leaderboards.seasons.models import Entrant, Season
from leaderboards.seasons.selectors.standings import can_catch_up, standings_of

_MOST_PLACES = 5


class SeasonPlace(NamedTuple):
    """Where a game has put its player in one season."""

    season: Season
    row: SeasonRow | None = None
    players: int = 0
    is_pending: bool = False
    is_voided: bool = False
    can_catch_up: bool = True


def seasons_to_play(viewer: Player | None) -> list[Season]:
    """Return the sealed seasons whose deal of today the viewer has still to finish."""
    if viewer is None or not viewer.is_authenticated or viewer.is_guest or viewer.is_bot:
        return []
    open_today = []
    for season in _sealed_seasons(viewer.pk):
        # The worker reports a season whose zone is unknown. It must not take this page down.
        with suppress(ZoneInfoNotFoundError):
            if season.counts(season.today):
                open_today.append(season)
    if not open_today:
        return []
    days = list({season.today for season in open_today})
    played = set(_finished_deals(viewer.pk, [season.series_id for season in open_today], days))
    return [season for season in open_today if (season.series_id, season.today) not in played]


def season_places(game: Game) -> list[SeasonPlace]:
    """Return the player's place in the latest few seasons that this first try counts for."""
    deal, player = game.deal, game.player
    if deal is None or game.kind != Kind.FIRST or not player.is_listed or player.is_bot:
        return []
    entrants = _entrants_on(player.pk, deal.date, None if deal.is_daily else deal.series_id)
    counting = [each for each in entrants if each.season.counts(deal.date)]
    return [_place(each, game, deal.date) for each in counting[:_MOST_PLACES]]


def _place(entrant: Entrant, game: Game, day: date) -> SeasonPlace:
    season = entrant.season
    if entrant.uncounted.get(day.isoformat()):
        return SeasonPlace(season, is_voided=True)
    if season.ranked_by.needs_skill and game.skill is None and not skill_has_failed(game):
        return SeasonPlace(season, is_pending=True)
    rows = [each for each in standings_of(season) if not each.is_withdrawn]
    mine = next((each for each in rows if each.entrant_id == entrant.pk), None)
    is_in_time = mine is None or can_catch_up(season, mine, entrant.record)
    return SeasonPlace(season, mine, len(rows), can_catch_up=is_in_time)


@prepared
def _sealed_seasons(player_id: int) -> QuerySet[Season]:
    seasons = Season.objects.filter(finished_at=None, series__players=player_id)
    return seasons.select_related("league", "series").order_by("-created_at")


@prepared
def _finished_deals(player_id: int, series_ids: list[Any], days: list[date]) -> QuerySet[Game, Any]:
    deals = Deal.objects.filter(series__pk__in=series_ids, date__in=days)
    games = Game.objects.filter(player=player_id, deal__in=deals, kind=Kind.FIRST)
    return games.filter(finished_at__isnull=False).values_list("deal__series", "deal__date")


@prepared
def _entrants_on(player_id: int, day: date, series_id: str | None) -> QuerySet[Entrant]:
    entrants = Entrant.objects.filter(
        player=player_id,
        is_withdrawn=False,
        season__series=series_id,
        season__first_day__lte=day,
        season__last_day__gte=day,
        season__league__memberships__player=player_id,
    )
    related = entrants.select_related("season__league", "season__series")
    return related.order_by("-season__created_at")

"""Seasons as their league sees them. To anyone else there is none."""

from collections import defaultdict
from datetime import date
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from acesup_site.common.errors import NotFound
from acesup_site.common.players import Player
from games.models import Game, Kind
from games.selectors.deals import opened_deals
from games.selectors.visibility import may_see_series
from leaderboards.models import Membership
from leaderboards.seasons.models import Entrant, EntrantDay, Measure, Season
from leaderboards.seasons.standings import (
    BestDays,
    Cell,
    Days,
    MeanSkill,
    Standing,
    State,
    standings_of,
)


class Place(NamedTuple):
    entrant: Entrant
    # None for a deleted account, and for a player whom the site has hidden.
    name: str | None
    standing: Standing


def seasons_of(player: Player) -> QuerySet[Season]:
    """Of all the player's leagues, latest first."""
    seasons = Season.objects.filter(league__memberships__player=player)
    return seasons.select_related("league", "series").order_by("-created_at")


def season_of_member(season_id: UUID, viewer: Player | None) -> Season:
    if viewer and (season := seasons_of(viewer).filter(pk=season_id).first()):
        return season
    detail = _("Only its league's members see a season. You are not signed in as one of them.")
    raise NotFound(detail, sign_in=True)


def may_play(season: Season, player: Player) -> bool:
    return may_see_series(season.played_series.pk, player) and not player.is_bot


def awaiting_admission(season: Season) -> QuerySet[Membership]:
    entered = season.entrants.filter(has_left=False, player__isnull=False).values("player")
    members = season.league.memberships.filter(player__is_bot=False).exclude(player__in=entered)
    return members.select_related("player").order_by("pk")


def first_tries(season: Season, through: date = date.max) -> QuerySet[Game]:
    """The entrants' games on the days that count."""
    span = (season.first_day, min(season.last_day, through))
    deals = opened_deals(season.played_series).filter(date__range=span)
    return Game.objects.filter(
        deal__in=deals.filter(date__iso_week_day__in=season.weekdays).values("pk"),
        player__in=season.entrants.values("player"),
        kind=Kind.FIRST,
    )


def places_of(
    season: Season, viewer: Player | None = None, through: date = date.max
) -> list[Place]:
    """The standings: of everyone who has played a day, or opened a sealed deal."""
    entrants = {each.pk: each for each in season.entrants.select_related("player")}
    if season.finished_at and through == date.max:
        fixed = [read_final(pk, each.final) for pk, each in entrants.items() if each.final]
        standings = sorted(fixed, key=lambda each: (each.rank, -each.days, each.entrant_id))
    else:
        days = len([day for day in season.days_so_far if day <= through])
        measure = MeanSkill(days) if season.measure == Measure.SKILL else BestDays(season.best or 1)
        standings = standings_of(measure, _days_by_entrant(season, entrants, through))
    places = ((entrants[standing.entrant_id], standing) for standing in standings)
    return [Place(entrant, name_of(entrant, viewer), standing) for entrant, standing in places]


def champions_of(season: Season, viewer: Player | None) -> list[str | None]:
    leaders = season.entrants.filter(final__rank=1).select_related("player").order_by("pk")
    return [
        name_of(each, viewer)
        for each in leaders
        if each.final and read_final(each.pk, each.final).leads
    ]


def name_of(entrant: Entrant, viewer: Player | None) -> str | None:
    player = entrant.player
    return player.username if player and (player.is_listed or player == viewer) else None


def write_final(standing: Standing) -> dict[str, Any]:
    cells = {day.isoformat(): cell for day, cell in standing.cells.items()}
    return {name: getattr(standing, name) for name in Standing._fields[1:]} | {"cells": cells}


def read_final(entrant_id: int, final: dict[str, Any]) -> Standing:
    cells = {
        date.fromisoformat(day): Cell(State(state), *figures)
        for day, (state, *figures) in final["cells"].items()
    }
    return Standing(entrant_id, **final | {"cells": cells})


def _days_by_entrant(
    season: Season, entrants: dict[int, Entrant], through: date
) -> dict[int, Days]:
    cells: dict[int, dict[date, Cell]] = defaultdict(dict)
    noted = EntrantDay.objects.filter(
        entrant__season=season, day__lte=min(through, season.last_day)
    )
    voided = set(noted.exclude(void_reason="").values_list("entrant", "day"))
    for entrant_id, day in noted.values_list("entrant", "day") if season.sealed else ():
        cells[entrant_id][day] = Cell(State.OPENED)
    ranked = {
        each.player.pk: pk
        for pk, each in entrants.items()
        if each.player and each.player.is_listed and not (each.has_left or each.player.is_bot)
    }
    deals = opened_deals(season.played_series).filter(
        date__range=(season.first_day, season.last_day)
    )
    day_of = {pk: (day, at) for pk, day, at in deals.values_list("pk", "date", "settles_at")}
    now = timezone.now()
    games = first_tries(season, through).filter(player__in=ranked)
    rows = games.values_list("player_id", "deal_id", "finished_at", "cleared", "skill", "voided")
    for player_id, deal_id, finished_at, cleared, skill, is_voided in rows:
        entrant_id, (day, settles_at) = ranked[player_id], day_of[deal_id or 0]
        if is_voided or (entrant_id, day) in voided:
            cells[entrant_id][day] = Cell(State.VOIDED, cleared, skill)
        elif finished_at or settles_at <= now:
            cells[entrant_id][day] = Cell(State.DROPPED, cleared, skill)
    return dict(cells)

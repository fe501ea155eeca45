"""A player's seasons, for the download of their data."""

from collections.abc import Iterator
from typing import Any

from common.players.models import Player
from games.models import Kind
from leaderboards.seasons.models import Entrant
from leaderboards.seasons.selectors.progress import deals_through
from leaderboards.seasons.selectors.standings import cells_of, standings_of, total_of


def exported_seasons(player: Player) -> Iterator[dict[str, Any]]:
    """Yield each season that the player entered, with their final standing if it has finished."""
    for entrant in Entrant.objects.filter(player=player).select_related("season__series"):
        season = entrant.season
        yield {
            "id": season.id,
            "league": season.league_id,
            "name": season.name,
            "first_day": season.first_day,
            "last_day": season.last_day,
            "days_opened_or_voided": list(entrant.notes.values("day", "void_reason")),
            "final": _final(entrant, player) if entrant.is_final and entrant.is_shown else None,
        }


def _final(entrant: Entrant, player: Player) -> dict[str, Any]:
    season, record = entrant.season, entrant.record
    row = next(each for each in standings_of(season) if each.entrant_id == entrant.pk)
    games = player.games.filter(deal__in=deals_through(season, season.last_day), kind=Kind.FIRST)
    skills = dict(games.values_list("deal__date", "skill"))
    cells = {}
    for day, cell in zip(season.days, cells_of(season, record, season.days), strict=True):
        if cell:
            outcome = record.outcome(day)
            figures = (outcome.cleared, skills.get(day)) if outcome else (None, None)
            cells[day.isoformat()] = [cell.state, *figures]
    return {
        "rank": row.rank,
        "total": total_of(season, row._replace(record=record)),
        "days": row.days,
        "days_needed": row.days_needed,
        "cells": cells,
    }

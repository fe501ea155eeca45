"""One day of a season: its results, their replays, and the owner's voiding."""

from collections.abc import Sequence
from datetime import date
from typing import Any
from uuid import UUID

from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from common.pages import requested_page
from common.players.selectors import player_of, viewer_of
from common.text import is_id
from games.models import Deal, Game, Kind
from games.selectors.deals import opened_deal_of
from games.selectors.visibility import may_see_solution
from games.services.deals import read_day
from games.views.replays import way_to_deal
from leaderboards.scorecards import percent
from leaderboards.seasons.cells import SeasonRow
from leaderboards.seasons.models import Season
from leaderboards.seasons.selectors.standings import standings_on, voided_among, with_details
from leaderboards.seasons.services import entrants
from leaderboards.seasons.services.finishing import load_season
from leaderboards.seasons.views.standings import PLAYERS_PER_PAGE
from leaderboards.seasons.visibility import no_deal_on
from leaderboards.selectors.leagues import owner_id


def day(request: HttpRequest, id: UUID, day: str) -> HttpResponse:
    season, viewer = load_season(id, viewer_of(request)), player_of(request)
    shown = read_day(day) or season.today
    if shown > season.today or not season.counts(shown):
        raise no_deal_on(shown)
    problem = None
    if request.method == "POST":
        try:
            _void_or_restore(request, season, shown)
            return redirect("season-day", season.pk, shown)
        except ValidationError as error:
            problem = error.messages[0]
    page = requested_page(request, standings_on(season, shown), PLAYERS_PER_PAGE)
    rows = with_details(season, list(page), viewer)
    deal = opened_deal_of(shown, season.played_series)
    revealed = deal if deal and may_see_solution(deal, viewer) else None
    context = {
        "season": season,
        "day": shown,
        "deal": revealed,
        "way_to_table": revealed and way_to_deal(revealed, viewer),
        "page": page,
        "results": _results(rows, shown, revealed),
        "voided": voided_among(rows, [shown]),
        "may_void": owner_id(season.league) == viewer.pk and not season.finished_at,
        "problem": problem,
    }
    return render(request, "leaderboards/seasons/day.html", context)


def _results(rows: Sequence[SeasonRow], day: date, revealed: Deal | None) -> list[dict[str, Any]]:
    """Return what each row's entrant did on a day. A deal that was only opened has no figures."""
    games = {}
    if revealed:
        named = [row.player_id for row in rows if row.name]
        first_tries = Game.objects.filter(deal=revealed, player__in=named, kind=Kind.FIRST)
        games = dict(first_tries.values_list("player", "pk"))

    def result_of(row: SeasonRow) -> dict[str, Any]:
        cleared, _skill, tenths = row.record.outcome(day) or (None, None, None)
        return {
            "row": row,
            "cleared": cleared,
            "accuracy": percent(tenths),
            "is_voided": bool(row.record.uncounted.get(day.isoformat())),
            "game_id": games.get(row.player_id or 0),
        }

    return [result_of(row) for row in rows]


def _void_or_restore(request: HttpRequest, season: Season, day: date) -> None:
    owner, fields = player_of(request), request.POST
    if not is_id(entrant := fields.get("restore") or fields.get("entrant", "")):
        raise BadRequest
    if "restore" in fields:
        entrants.restore_day(season, owner, int(entrant), day)
    else:
        entrants.void_day(season, owner, int(entrant), day, fields.get("reason", ""))

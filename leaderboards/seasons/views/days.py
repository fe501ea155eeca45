"""One day of a season: its results, their replays, and the owner's voiding."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple
from uuid import UUID

from django.core.exceptions import BadRequest, ValidationError
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from common import formats
from common.errors import NotFound
from common.players.selectors import player_of, viewer_of
from common.text import is_id
from games.models import Deal, Game, Kind
from games.selectors.deals import opened_deal_of
from games.selectors.visibility import may_see_solution
from games.services.deals import read_day
from leaderboards.scorecards import percent
from leaderboards.seasons.models import Season
from leaderboards.seasons.selectors.standings import Line, lines_of, places_on, voided_among
from leaderboards.seasons.services import entrants
from leaderboards.seasons.services.finishing import load_season
from leaderboards.seasons.views.standings import PLAYERS_PER_PAGE
from leaderboards.selectors.leagues import owner_id


class DayRow(NamedTuple):
    line: Line
    # None for a deal that was only opened.
    cleared: int | None
    accuracy: float | None
    is_voided: bool
    game_id: UUID | None


def day(request: HttpRequest, id: UUID, day: str) -> HttpResponse:
    season, viewer = load_season(id, viewer_of(request)), player_of(request)
    shown = read_day(day) or season.today
    if shown > season.today or not season.counts(shown):
        raise NotFound(
            _("The season has no deal for %(day)s.") % {"day": formats.day(shown, "long_year")}
        )
    problem = None
    if request.method == "POST":
        try:
            _void_or_restore(request, season, shown)
            return redirect("season-day", season.pk, shown)
        except ValidationError as error:
            problem = error.messages[0]
    page = Paginator(places_on(season, shown), PLAYERS_PER_PAGE).get_page(request.GET.get("page"))
    lines = lines_of(season, list(page), viewer)
    deal = opened_deal_of(shown, season.played_series)
    revealed = deal if deal and may_see_solution(deal, viewer) else None
    context = {
        "season": season,
        "day": shown,
        "deal": revealed,
        "page": page,
        "rows": _rows(lines, shown, revealed),
        "voided": voided_among(lines, [shown]),
        "may_void": owner_id(season.league) == viewer.pk and not season.finished_at,
        "problem": problem,
    }
    return render(request, "leaderboards/seasons/day.html", context)


def _rows(lines: Sequence[Line], day: date, revealed: Deal | None) -> list[DayRow]:
    games = {}
    if revealed:
        named = [line.place.player_id for line in lines if line.name]
        first_tries = Game.objects.filter(deal=revealed, player__in=named, kind=Kind.FIRST)
        games = dict(first_tries.values_list("player", "pk"))
    rows = []
    for line in lines:
        cleared, _skill, tenths = line.record.outcome(day) or (None, None, None)
        is_voided = bool(line.record.uncounted.get(day.isoformat()))
        game_id = games.get(line.place.player_id or 0)
        rows.append(DayRow(line, cleared, percent(tenths), is_voided, game_id))
    return rows


def _void_or_restore(request: HttpRequest, season: Season, day: date) -> None:
    owner, fields = player_of(request), request.POST
    if not is_id(entrant := fields.get("restore") or fields.get("entrant", "")):
        raise BadRequest
    if "restore" in fields:
        entrants.restore_day(season, owner, int(entrant), day)
    else:
        entrants.void_day(season, owner, int(entrant), day, fields.get("reason", ""))

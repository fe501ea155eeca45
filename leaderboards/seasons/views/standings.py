"""A league's seasons, one season's grid, and one of its days."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from acesup_site.common.errors import NotFound
from acesup_site.common.players import player_of, viewer_of
from acesup_site.common.spreadsheets import csv_download
from acesup_site.common.text import is_id
from games.selectors.deals import opened_deals
from games.selectors.visibility import may_see_solution
from games.services.deals import read_day
from leaderboards.scorecards import WORST_SKILL
from leaderboards.seasons import chat, entrants, services
from leaderboards.seasons.models import EntrantDay, Measure, Season
from leaderboards.seasons.selectors import (
    Place,
    awaiting_admission,
    champions_of,
    first_tries,
    may_play,
    places_of,
)
from leaderboards.seasons.standings import Cell, State
from leaderboards.selectors.leagues import league_of_member, owner_id

_DAYS_PER_PAGE = 31
_PLAYERS_PER_PAGE = 100


@require_safe
def history(request: HttpRequest, id: UUID) -> HttpResponse:
    league = league_of_member(id, viewer := viewer_of(request))
    seasons = services.load_seasons(league)
    context = {
        "league": league,
        "seasons": [(season, champions_of(season, viewer)) for season in seasons],
        "is_owner": owner_id(league) == request.user.pk,
        "is_running": any(not season.finished_at for season in seasons),
    }
    return render(request, "seasons/history.html", context)


def standings(request: HttpRequest, id: UUID) -> HttpResponse:
    season, player = services.load_season(id, viewer_of(request)), player_of(request)
    if request.method == "POST":
        return _change(request, season)
    places, is_owner = places_of(season, player), owner_id(season.league) == player.pk
    # Latest first, so that on a phone the days in view are the ones that are news.
    days = Paginator(season.days_so_far[::-1], _DAYS_PER_PAGE).get_page(request.GET.get("days"))
    page = Paginator(places, _PLAYERS_PER_PAGE).get_page(request.GET.get("page"))
    mine = next((each for each in places if each.entrant.player_id == player.pk), None)
    waiting = awaiting_admission(season) if season.sealed and not season.finished_at else []
    site_url = request.build_absolute_uri("/").removesuffix("/")
    context = {
        "season": season,
        "weekdays": [WEEKDAYS_ABBR[each - 1] for each in season.weekdays],
        "best": min(season.best or 0, len(season.days)),
        "has_closed_day": season.days[0] < season.today,
        "days": days,
        "page": page,
        "rows": [(place, [place.standing.cells.get(day) for day in days]) for place in page],
        "champions": champions_of(season, player),
        "mine": mine,
        "may_play": may_play(season, player),
        "todays_cell": mine and mine.standing.cells.get(season.today),
        "counts_today": season.counts(season.today),
        "next_day": next((day for day in season.days if day > season.today), None),
        "is_owner": is_owner,
        "is_latest": not season.league.seasons.filter(created_at__gt=season.created_at).exists(),
        "waiting": waiting if is_owner else [],
        "voided": _voided(season, places),
        "has_voided": any(
            cell.state is State.VOIDED for each in page for cell in each.standing.cells.values()
        ),
        "chat_text": chat.standings_text(season, places, site_url),
    }
    return render(request, "seasons/standings.html", context)


def day(request: HttpRequest, id: UUID, day: str) -> HttpResponse:
    season, player = services.load_season(id, viewer_of(request)), player_of(request)
    shown = read_day(day) or season.today
    if shown > season.today or not season.counts(shown):
        raise NotFound(_("The season has no deal for %(day)s.") % {"day": shown})
    problem = None
    if request.method == "POST":
        try:
            _void_or_restore(request, season, shown)
            return redirect("season-day", season.pk, shown)
        except ValidationError as error:
            problem = error.messages[0]
    places = [each for each in places_of(season, player) if shown in each.standing.cells]
    places.sort(key=lambda each: _order_in_day(each.standing.cells[shown]))
    deal = opened_deals(season.played_series).filter(date=shown).first()
    is_shown = deal is not None and may_see_solution(deal, player)
    games = (
        dict(first_tries(season).filter(deal=deal).values_list("player", "pk")) if is_shown else {}
    )
    context = {
        "season": season,
        "day": shown,
        "deal": deal if is_shown else None,
        "rows": [
            {
                "place": each,
                "cell": each.standing.cells[shown],
                "game": each.name and games.get(each.entrant.player_id or 0),
            }
            for each in places
        ],
        "voided": [each for each in _voided(season, places) if each["day"] == shown],
        "may_void": owner_id(season.league) == player.pk and not season.finished_at,
        "problem": problem,
    }
    return render(request, "seasons/day.html", context)


@require_safe
def download(request: HttpRequest, id: UUID) -> StreamingHttpResponse:
    season = services.load_season(id, viewer := viewer_of(request))
    rows = _csv_rows(season, places_of(season, viewer))
    return csv_download(f"acesup-season-{season.first_day}.csv", rows)


def _change(request: HttpRequest, season: Season) -> HttpResponse:
    try:
        match request.POST.get("action", "").split():
            case ["admit", player_id]:
                entrants.admit(season, player_of(request), _id(player_id))
                messages.success(request, _("Admitted. They can play from now on."))
            case ["end"]:
                if services.end_early(season, player_of(request)) is None:
                    messages.success(request, _("The season is called off."))
                    return redirect("seasons", season.league_id)
            case _:
                raise BadRequest
    except ValidationError as error:
        messages.error(request, error.messages[0])
    return redirect("season", season.pk)


def _void_or_restore(request: HttpRequest, season: Season, day: date) -> None:
    owner, fields = player_of(request), request.POST
    if "restore" in fields:
        entrants.restore_day(season, owner, _id(fields["restore"]), day)
    else:
        entrants.void_day(season, owner, _id(fields.get("entrant")), day, fields.get("reason", ""))


def _id(written: Any) -> int:
    if not (isinstance(written, str) and is_id(written)):
        raise BadRequest
    return int(written)


def _voided(season: Season, places: Sequence[Place]) -> list[dict[str, Any]]:
    by_entrant = {each.entrant.pk: each for each in places}
    noted = EntrantDay.objects.filter(entrant__season=season).exclude(void_reason="")
    return [
        {"place": by_entrant[each.entrant_id], "day": each.day, "reason": each.void_reason}
        for each in noted.order_by("-day")
        if each.entrant_id in by_entrant
    ]


def _order_in_day(cell: Cell) -> tuple[bool, int]:
    return cell.state in (State.OPENED, State.VOIDED), -(cell.cleared or 0)


def _csv_rows(season: Season, places: Sequence[Place]) -> Iterator[Sequence[object]]:
    """A day that counts is a number, so that a spreadsheet's sum or mean of them is the total."""

    def written(cell: Cell | None) -> object:
        if cell is None or cell.state in (State.OPENED, State.VOIDED):
            return cell and cell.state.value
        figure = cell.skill if season.measure == Measure.SKILL else cell.cleared
        if figure is None:
            return "not measured"
        return max(figure, WORST_SKILL) if cell.state is State.COUNTED else f"dropped {figure}"

    days = season.days_so_far
    yield ["rank", "player", "total", "days", *days]
    for _entrant, name, standing in places:
        cells = (written(standing.cells.get(day)) for day in days)
        rank = None if standing.days_needed else standing.rank
        yield [rank, name, standing.total, standing.days, *cells]

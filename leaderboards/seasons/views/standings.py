"""A league's seasons, and one season's grid of players by days, as a page and as a CSV file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import cache, lru_cache
from math import ceil
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import get_script_prefix
from django.utils import timezone
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from common.errors import NotFound
from common.limits import DOWNLOADS
from common.pages import requested_page
from common.players.models import Player
from common.players.selectors import player_of, viewer_of
from common.policies import rate_limit, thread_pool
from common.spreadsheets import csv_download
from common.text import is_id
from games.services.games import game_in_grace
from games.wording import NO_FIGURE
from leaderboards.podium import podium
from leaderboards.scorecards import percent, skill_in_cards
from leaderboards.seasons.cells import SeasonRow, State
from leaderboards.seasons.chat.text import standings_text, total_text
from leaderboards.seasons.models import Season
from leaderboards.seasons.selectors.progress import Stage, awaiting_admission, stage_of
from leaderboards.seasons.selectors.standings import (
    Cell,
    can_catch_up,
    cells_of,
    champions_of,
    standings_of,
    total_of,
    voided_among,
    with_details,
)
from leaderboards.seasons.services import entrants, finishing
from leaderboards.seasons.visibility import may_play
from leaderboards.selectors.leagues import league_of_member, owner_id

PLAYERS_PER_PAGE = 20
_DAYS_PER_PAGE = 31
_SEASONS_PER_PAGE = 24


@require_safe
def history(request: HttpRequest, id: UUID) -> HttpResponse:
    league = league_of_member(id, viewer := viewer_of(request))
    latest_first = league.seasons.select_related("series").order_by("-created_at")
    page = requested_page(request, latest_first, _SEASONS_PER_PAGE)
    seasons = finishing.load_seasons(page)
    champions = champions_of(seasons, viewer)
    is_free = page.number == 1 and all(season.is_over for season in seasons)
    context = {
        "league": league,
        "page": page,
        "seasons": [(season, champions[season.pk]) for season in seasons],
        "may_start": is_free and owner_id(league) == request.user.pk,
    }
    return render(request, "leaderboards/seasons/history.html", context)


def standings(request: HttpRequest, id: UUID) -> HttpResponse:
    try:
        season = finishing.load_season(id, viewer_of(request))
    except NotFound:
        # A second tap on "Call it off" finds the season gone. The form names its league.
        with suppress(KeyError, ValueError):
            return redirect("seasons", UUID(request.POST["league"]))
        raise
    if request.method == "POST":
        return _change(request, season)
    viewer, rows = player_of(request), standings_of(season)
    site_url = request.build_absolute_uri("/").removesuffix("/")
    context = {
        "season": season,
        "stage": stage_of(season),
        "weekdays": [WEEKDAYS_ABBR[each - 1] for each in season.weekdays],
        "rule": season.ranked_by.season_rule(season.best_days),
        "champions": champions_of([season], viewer)[season.pk],
        "chat_text": standings_text(season, site_url, rows=rows),
        **_grid(request, season, rows),
    }
    context |= _playing(season, viewer, context["mine"])
    if context["stage"] is Stage.CHECKING:
        context["hours_to_check"] = ceil((season.final_at - timezone.now()) / timedelta(hours=1))
    if owner_id(season.league) == viewer.pk:
        closed = len(season.closed_days)
        later = season.league.seasons.filter(created_at__gt=season.created_at)
        context |= {
            "is_owner": True,
            "may_run_again": season.is_over and not later.exists(),
            "waiting": awaiting_admission(season)[:PLAYERS_PER_PAGE],
            # With no closed day, the season would be called off.
            "rule_if_ended": closed and season.ranked_by.season_rule(season.best_among(closed)),
        }
    return render(request, "leaderboards/seasons/standings.html", context)


@rate_limit("GET", DOWNLOADS)
@thread_pool("GET", "long work")
@require_safe
def download(request: HttpRequest, id: UUID) -> StreamingHttpResponse:
    season = finishing.load_season(id, viewer := viewer_of(request))
    rows = with_details(season, standings_of(season), viewer)
    return csv_download(f"acesup-season-{season.first_day}.csv", _csv_rows(season, rows))


def _grid(request: HttpRequest, season: Season, rows: Sequence[SeasonRow]) -> dict[str, Any]:
    """Gather one page of players and of days. The viewer's own row is always among them."""
    viewer = player_of(request)
    # The latest days come first, so that those in view on a phone are the news.
    days = requested_page(request, season.days_so_far[::-1], _DAYS_PER_PAGE, "days")
    page = requested_page(request, rows, PLAYERS_PER_PAGE)
    own = [each for each in rows if each.player_id == viewer.pk and each not in page]
    shown, shown_days = with_details(season, [*page, *own], viewer), list(days)
    cells = [cells_of(season, row.record, shown_days) for row in shown]
    # A page has up to 1,000 cells and few different ones. A template would take ten times as long.
    markup = cache(lambda cell: _cell_markup(season, cell))
    leaders = (
        (row.rank, row.name, total_text(season, row))
        for row in shown
        if row.is_ranked and row.days and page.number == 1
    )
    return {
        "podium": podium(leaders, Counter(each.rank for each in rows)),
        "days": days,
        "day_headings": _day_headings(
            season.pk, tuple(shown_days), get_language(), get_script_prefix()
        ),
        "page": page,
        "rows": [
            (row, total_text(season, row), SafeString("".join(map(markup, its_cells))))
            for row, its_cells in zip(shown, cells, strict=True)
        ],
        "mine": next((row for row in shown if row.player_id == viewer.pk), None),
        "states": {cell.state for its_cells in cells for cell in its_cells if cell},
        "voided": voided_among(shown, shown_days),
    }


@lru_cache(maxsize=64)
def _day_headings(season_id: UUID, days: tuple[date, ...], _language: str, _prefix: str) -> str:
    """Render the grid's headings, whose dates and links would be a quarter of the page's cost."""
    return render_to_string(
        "leaderboards/seasons/day_headings.html", {"season_id": season_id, "days": days}
    )


def _cell_markup(season: Season, cell: Cell | None) -> str:
    if cell is None:
        return "<td></td>"
    text = "…" if cell.state is State.OPENED else NO_FIGURE
    if cell.value is not None:
        text = season.ranked_by.text(cell.value)
    if cell.state is State.COUNTED:
        return format_html('<td class="counted">{}</td>', text)
    markup = '<td class="{}">{}<span class="visually-hidden"> {}</span></td>'
    return format_html(markup, cell.state.value, text, cell.state.label)


def _playing(season: Season, viewer: Player, mine: SeasonRow | None) -> dict[str, Any]:
    """Gather what the viewer can play: today's deal, a game in its last half hour, or nothing."""
    is_admitted = may_play(season, viewer)
    has_played = mine is not None and mine.record.outcome(season.today) is not None
    is_in_play = mine is not None and not (mine.is_withdrawn or season.is_over)
    late_game = game_in_grace(viewer, season.played_series) if is_admitted else None
    late_deal = late_game.deal if late_game else None
    return {
        "may_play": is_admitted,
        "has_deal_to_play": season.counts(season.today) and not has_played,
        "days_needed": mine.days_needed if mine and is_in_play else 0,
        "can_catch_up": mine is not None and can_catch_up(season, mine, mine.record),
        "next_day": season.day_after(season.today),
        "late_deal": late_deal if late_deal and season.counts(late_deal.date) else None,
    }


def _change(request: HttpRequest, season: Season) -> HttpResponse:
    owner = player_of(request)
    try:
        match request.POST.get("action", "").split():
            case ["admit", player_id] if is_id(player_id):
                entrants.admit(season, owner, int(player_id))
                messages.success(request, _("Admitted. They can play from now on."))
            case ["confirm"]:
                finishing.confirm_result(season, owner)
            case ["end"]:
                if finishing.end_early(season, owner) is None:
                    messages.success(request, _("The season is called off."))
                    return redirect("seasons", season.league_id)
            case _:
                raise BadRequest
    except ValidationError as error:
        messages.error(request, error.messages[0])
    return redirect("season", season.pk)


def _csv_rows(season: Season, rows: Sequence[SeasonRow]) -> Iterator[Sequence[object]]:
    """Yield the file's rows, which are the same in every language.

    Only the days that count are numbers, so that they make the total. A season ranked by accuracy
    has its total and its days twice: as skill, and then as the percentages of its grid.
    """
    measure, days = season.ranked_by, season.days_so_far

    def written(cell: Cell | None, skill: int | None = None) -> object:
        if cell is None or cell.state in (State.OPENED, State.VOIDED):
            return cell and cell.state.value
        if cell.value is None:
            return "not measured"
        figure = measure.figure(cell.value) if skill is None else skill_in_cards(skill)
        return figure if cell.state is State.COUNTED else f"dropped {figure}"

    percentages = ["accuracy", *(f"accuracy {day}" for day in days)] if measure.needs_skill else []
    yield ["rank", "player", "total", "days", *days, *percentages]
    for row in rows:
        cells = cells_of(season, row.record, days)
        figures = list(map(written, cells))
        if measure.needs_skill:
            skills = map(written, cells, map(row.record.card.skill.on, days))
            figures = [*skills, percent(row.score), *figures]
        rank = row.rank if row.is_ranked else None
        yield [rank, row.name or "A former player", total_of(season, row), row.days, *figures]

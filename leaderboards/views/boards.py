"""A board as a page, in a frame and as a CSV file, for the whole site or within a league."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import Any, NamedTuple
from uuid import UUID

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_safe

from common.errors import NotFound
from common.formats import day, until
from common.limits import DOWNLOADS
from common.players.models import Player
from common.players.selectors import viewer_of
from common.policies import rate_limit, thread_pool
from common.spreadsheets import csv_download
from games.days import DAY
from games.selectors import deals
from games.wording import number_text
from leaderboards.measures import BEST, FIRST, MEASURES, Board, Measure, Row
from leaderboards.models import League
from leaderboards.periods import SPANS, Period, named_periods, period_of
from leaderboards.selectors import boards
from leaderboards.selectors.leagues import (
    check_sharing_allowed,
    league_of_board_code,
    league_of_member,
)
from leaderboards.views.charts import LEAST_FOR_A_HISTOGRAM, histogram_of

# A viewer whose row comes later than this is also shown among their neighbours, above the list.
_ROWS_IN_VIEW = 8
_ROWS_IN_A_FRAME = 10


class Link(NamedTuple):
    label: str
    url: str
    is_current: bool


@require_safe
def board(request: HttpRequest, period: str = "today") -> HttpResponse:
    return render(request, "leaderboards/board.html", board_context(request, period, None))


@require_safe
def embed(request: HttpRequest, period: str, code: str | None = None) -> HttpResponse:
    """Show the top of a board for another site's frame: the site's, or a league's by its code."""
    check_sharing_allowed()
    league = league_of_board_code(code) if code else None
    shown = _asked_for(request, period, deals.today())
    page = boards.page_of(shown, None, league=league, limit=_ROWS_IN_A_FRAME)
    context = {
        "page": page,
        "league": league,
        "title": _title(shown.period),
        "ranking": ranking_of(shown, page.results),
        "theme": request.GET.get("theme", "").lower(),
    }
    response = render(request, "leaderboards/embed.html", context)
    # A league's board is never cached, so that a withdrawn link stops at once.
    if not league:
        response["Cache-Control"] = "public, max-age=60"
    return response


@rate_limit("GET", DOWNLOADS)
@thread_pool("GET", "long work")
@require_safe
def board_csv(request: HttpRequest, period: str, id: UUID | None = None) -> StreamingHttpResponse:
    league = league_of_member(id, viewer_of(request)) if id else None
    shown = _asked_for(request, period, deals.today())
    rows = _csv_rows(boards.all_ranked(shown, league), shown)
    return csv_download(f"acesup-{shown.period}-{shown.measure.name}.csv", rows)


def board_context(request: HttpRequest, period: str, league: League | None) -> dict[str, Any]:
    """Gather what `leaderboards/board.html` shows, for the site or for one league."""
    viewer, today = viewer_of(request), deals.today()
    shown, cursor = _asked_for(request, period, today), request.GET.get("cursor", "")
    if shown.measure is BEST:
        # Only the API and CSV files have this board.
        shown, cursor = shown._replace(measure=FIRST), ""
    deal = boards.deal_of_board(shown)
    try:
        page = boards.page_of(
            shown, viewer, league=league, cursor=cursor, deal=deal, neighbours=True
        )
    except ValidationError as error:
        raise NotFound(error.messages[0]) from error
    shows_neighbours = page.results and page.me not in page.results[:_ROWS_IN_VIEW]
    has_histogram = page.histogram and page.players >= LEAST_FOR_A_HISTOGRAM
    mine = page.me.cleared if page.me else None
    return {
        "page": page,
        "league": league,
        "deal": deal,
        "title": _title(shown.period),
        "is_usual_measure": shown.measure is FIRST,
        "explanation": shown.measure.explanation(shown.period.span),
        "histogram": has_histogram and histogram_of(page.histogram or [], mine),
        "ranking": ranking_of(shown, page.results),
        "around_me": ranking_of(shown, page.around_me) if shows_neighbours else None,
        "absence": _absence(page, viewer, today),
        **_links(page, league, today, boards.previous_cursor(shown, league, cursor)),
    }


def ranking_of(board: Board, rows: Sequence[Row]) -> dict[str, Any] | None:
    """Lay rows out in their measure's columns, for `leaderboards/rows.html`."""
    if not rows:
        return None
    *details, ranked_by = board.measure.columns(board.period.span)
    lines, rank_above = [], None
    for row in rows:
        texts = [each.text(row) for each in details]
        is_tied = row.player is not None and row.rank == rank_above
        classes = " ".join(["me"] * row.is_me + ["tied"] * is_tied)
        lines.append((row, number_text(row.rank), texts, ranked_by.text(row), classes))
        rank_above = row.rank if row.player else None
    return {"details": details, "ranked_by": ranked_by, "lines": lines}


def _absence(page: boards.BoardPage, viewer: Player | None, today: date) -> dict[str, Any] | None:
    """Gather the reasons why the viewer is not on a board that could have them."""
    period, measure = page.board
    if page.me or measure.is_for_bots != bool(viewer and viewer.is_bot):
        return None
    absence: dict[str, Any] = {"is_past": period.last < today}
    if viewer and page.days_needed:
        if page.days_needed > boards.days_left(page.board, viewer, today):
            absence["next_chance"] = day(period.last + DAY, "long")
    elif viewer:
        absence["game"] = boards.latest_try(period, viewer, today)
    return absence


def _links(
    page: boards.BoardPage, league: League | None, today: date, previous_cursor: str | None
) -> dict[str, Any]:
    """Make the links to other pages, periods and measures."""
    shown = page.board
    span, _key, first, last = shown.period
    latest = min(last, today)
    root = reverse("league", args=[league.pk]) if league else reverse("board")

    def link(period: Period, measure: Measure = shown.measure) -> str:
        is_default = measure is FIRST or period.span not in measure.spans
        return f"{root}{period}/" + ("" if is_default else f"?board={measure.name}")

    def link_to(measure: Measure) -> Link:
        period = shown.period if span in measure.spans else period_of(measure.spans[0], latest)
        return Link(str(measure.label), link(period, measure), measure is shown.measure)

    def page_at(cursor: str | None) -> str | None:
        first_page = f"{root}{shown.period}/?board={shown.measure.name}"
        return None if cursor is None else first_page + f"&cursor={cursor}" * bool(cursor)

    labels = (
        pgettext("leaderboard tab", "Day"),
        pgettext("leaderboard tab", "Week"),
        pgettext("leaderboard tab", "Month"),
        pgettext("leaderboard tab", "All time"),
    )
    words = {period: word for word, period in named_periods(today).items()}
    offers_bots = (
        league is None
        or shown.measure.is_for_bots
        or league.memberships.filter(player__is_bot=True).exists()
    )
    return {
        "previous_url": page_at(previous_cursor),
        "next_url": page_at(page.next_cursor),
        "csv_url": f"{root}{shown.period}/board.csv?board={shown.measure.name}",
        "embed_url": reverse("embed", args=[words.get(shown.period, shown.period)]),
        "spans": [
            Link(label, link(period_of(each, latest)), each == span)
            for each, label in zip(SPANS, labels, strict=True)
        ],
        "measures": [
            link_to(each)
            for each in MEASURES.values()
            if each is not BEST and (offers_bots or not each.is_for_bots)
        ],
        "earlier": link(period_of(span, first - DAY)) if boards.has_deals_before(first) else None,
        "later": link(period_of(span, last + DAY)) if last < today else None,
    }


def _title(period: Period) -> str:
    match period.span:
        case "day":
            return day(period.first, "long_weekday")
        case "week":
            return until(period.first, period.last)
        case "month":
            return day(period.first, "month")
    return _("Since the first deal")


def _asked_for(request: HttpRequest, period: str, today: date) -> Board:
    try:
        return boards.find_board(period, request.GET.get("board", FIRST.name).lower(), today)
    except ValidationError as error:
        raise NotFound(error.messages[0]) from error


def _csv_rows(rows: Iterable[Row], shown: Board) -> Iterator[Sequence[object]]:
    columns = [
        "rank",
        "player",
        "cleared",
        "days",
        "wins",
        *shown.measure.csv_columns(shown.period.span),
    ]
    yield columns
    for row in rows:
        yield [getattr(row, column) for column in columns]

"""A board as a page and as a CSV file, for everyone or within a league."""

import csv
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import islice
from uuid import UUID

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from acesup_site.common.errors import NotFound
from acesup_site.common.players import viewer_of
from games import days
from games.selectors import deals
from leaderboards.measures import BEST, BOTS, FIRST, Board, Measure
from leaderboards.periods import SPANS, Period, period_of
from leaderboards.selectors.boards import (
    RankedEntry,
    all_ranked,
    find_board,
    page_of,
    previous_cursor,
)
from leaderboards.selectors.leagues import league_of_member
from leaderboards.views.charts import histogram_of


@require_safe
def board(request: HttpRequest, period: str = "today", id: UUID | None = None) -> HttpResponse:
    viewer, today = viewer_of(request), deals.today()
    league = league_of_member(id, viewer) if id else None
    shown, cursor = _asked_for(request, period), request.GET.get("cursor", "")
    try:
        page = page_of(shown, viewer, league=league, cursor=cursor)
    except ValidationError as error:
        raise NotFound(error.messages[0]) from error
    span, _key, first, last = shown.period

    def link(to: Period, measure: Measure = shown.measure) -> str:
        address = reverse("league", args=[id, to]) if id else reverse("board", args=[to])
        is_default = measure is FIRST or to.span not in measure.spans
        return address if is_default else f"{address}?board={measure.name}"

    span_labels = (_("Day"), _("Week"), _("Month"), _("All time"))
    board_labels = {FIRST: _("First try"), BEST: _("Best of the day"), BOTS: _("Bots")}
    has_earlier = deals.opened_deals().filter(date__lt=first).exists()
    context = {
        "page": page,
        "league": league,
        "period": shown.period,
        "here": link(shown.period).partition("?")[0],
        "deal": deals.opened_deals().filter(date=first).first() if span == "day" else None,
        "spans": [
            (label, link(period_of(each, min(last, today))), each == span)
            for each, label in zip(SPANS, span_labels, strict=True)
        ],
        "boards": [
            (label, link(shown.period, measure), measure is shown.measure)
            for measure, label in board_labels.items()
            if span in measure.spans
        ],
        "earlier": link(period_of(span, first - days.DAY)) if has_earlier else None,
        "later": link(period_of(span, last + days.DAY)) if last < today else None,
        "histogram": histogram_of(page.histogram or [], page.me.cleared if page.me else None),
        "previous_cursor": previous_cursor(shown, league, cursor),
        "me_is_on_page": any(row.is_me for row in page.results),
    }
    return render(request, "leaderboards/board.html", context)


@require_safe
def board_csv(request: HttpRequest, period: str, id: UUID | None = None) -> StreamingHttpResponse:
    league = league_of_member(id, viewer_of(request)) if id else None
    shown = _asked_for(request, period)
    name = f"acesup-{shown.period}-{shown.measure.name}.csv"
    return StreamingHttpResponse(
        _csv_parts(all_ranked(shown, league)),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


def _asked_for(request: HttpRequest, period: str) -> Board:
    try:
        return find_board(period, request.GET.get("board", FIRST.name).lower())
    except ValidationError as error:
        raise NotFound(error.messages[0]) from error


def _csv_parts(rows: Iterable[RankedEntry]) -> Iterator[str]:
    # Without the byte order mark, Excel garbles every name that is not ASCII.
    yield "\ufeffrank,player,cleared,days,wins\r\n"
    cells = (
        (row.rank, _as_text(row.player or ""), row.cleared, row.days, row.wins) for row in rows
    )
    while batch := list(islice(cells, 1000)):
        part = StringIO()
        csv.writer(part).writerows(batch)
        yield part.getvalue()


def _as_text(name: str) -> str:
    """A leading apostrophe keeps a spreadsheet from reading a cell as a formula."""
    return f"'{name}" if name.startswith(("=", "+", "-", "@", "\t", "\r")) else name

"""A board as a page and as a CSV file, for everyone or within a league."""

from collections.abc import Iterable, Iterator, Sequence
from uuid import UUID

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from acesup_site.common.errors import NotFound
from acesup_site.common.players import viewer_of
from acesup_site.common.spreadsheets import csv_download
from games import days
from games.selectors import deals
from leaderboards.measures import BEST, BOTS, FIRST, SKILL, Board, Measure
from leaderboards.periods import SPANS, Period, period_of
from leaderboards.selectors.boards import (
    RankedEntry,
    all_ranked,
    find_board,
    page_of,
    previous_cursor,
)
from leaderboards.selectors.leagues import league_of_member
from leaderboards.views.charts import LEAST_FOR_A_HISTOGRAM, histogram_of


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
    board_labels = {
        FIRST: _("First try") if span == "day" else _("Cards cleared"),
        SKILL: _("Skill"),
        BEST: _("Best of the day"),
        BOTS: _("Bots"),
    }
    has_bots = league is None or league.memberships.filter(player__is_bot=True).exists()
    has_earlier = deals.opened_deals().filter(date__lt=first).exists()
    context = {
        "page": page,
        "league": league,
        "today": today,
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
            if span in measure.spans and (measure is not BOTS or has_bots or shown.measure is BOTS)
        ],
        "earlier": link(period_of(span, first - days.DAY)) if has_earlier else None,
        "later": link(period_of(span, last + days.DAY)) if last < today else None,
        "histogram": page.players >= LEAST_FOR_A_HISTOGRAM
        and histogram_of(page.histogram or [], page.me.cleared if page.me else None),
        "least_days": SKILL.LEAST_DAYS[span] if shown.measure is SKILL else None,
        "shows_skill": span == "day" or shown.measure is SKILL,
        "previous_cursor": previous_cursor(shown, league, cursor),
        "me_is_on_page": any(row.is_me for row in page.results),
    }
    return render(request, "leaderboards/board.html", context)


@require_safe
def board_csv(request: HttpRequest, period: str, id: UUID | None = None) -> StreamingHttpResponse:
    league = league_of_member(id, viewer_of(request)) if id else None
    shown = _asked_for(request, period)
    rows = _csv_rows(all_ranked(shown, league), shown.measure)
    return csv_download(f"acesup-{shown.period}-{shown.measure.name}.csv", rows)


def _asked_for(request: HttpRequest, period: str) -> Board:
    try:
        return find_board(period, request.GET.get("board", FIRST.name).lower())
    except ValidationError as error:
        raise NotFound(error.messages[0]) from error


def _csv_rows(entries: Iterable[RankedEntry], measure: Measure) -> Iterator[Sequence[object]]:
    columns = ["rank", "player", "cleared", "days", "wins", *["skill"] * (measure is SKILL)]
    yield columns
    for entry in entries:
        yield [getattr(entry, column) for column in columns]

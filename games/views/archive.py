"""The calendar of past deals, and the list of a player's own games."""

from calendar import monthrange
from datetime import date
from itertools import zip_longest
from statistics import fmean
from typing import Any, NamedTuple

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from common.errors import NotFound
from common.pages import requested_page
from common.players.models import Player
from common.players.selectors import player_of, viewer_of
from games import days
from games.engine import WINNING_SCORE
from games.models import Deal, Game
from games.selectors import deals
from games.selectors.games import games_awaiting_deadline, games_of, headline_games
from games.services.games import load_games

# The calendar draws a score in one of these bands: the lowest score in it, and its name.
_BANDS = [(0, "0–37"), (38, "38–42"), (43, "43–45"), (46, "46–47"), (WINNING_SCORE, "48")]
_GAMES_A_PAGE = 50


class CalendarDay(NamedTuple):
    """A date, with its deal if that has opened, and the game that stands for the viewer's day."""

    date: date
    deal: Deal | None
    game: Game | None

    @property
    def url(self) -> str:
        is_today = self.deal and self.deal.is_open
        return reverse("today") if is_today else reverse("day", args=[self.date])

    @property
    def score(self) -> int | None:
        game = self.game
        return game.cleared if game and game.is_over and not game.voided else None

    @property
    def band(self) -> int | None:
        """The band of the score, from 1 for the lowest to 5 for a win."""
        return None if self.score is None else sum(self.score >= low for low, _name in _BANDS)


def calendar_days(viewer: Player | None, first: date, last: date) -> list[CalendarDay]:
    """Return each day from `first` to `last`. This ends the viewer's overdue games."""
    by_date = {deal.date: deal for deal in deals.opened_deals().filter(date__range=(first, last))}
    games: dict[int | None, Game] = {}
    if viewer:
        load_games(games_awaiting_deadline(viewer))
        games = headline_games(viewer, by_date.values())
    calendar = []
    for day in (first + index * days.DAY for index in range((last - first).days + 1)):
        deal = by_date.get(day)
        calendar.append(CalendarDay(day, deal, games.get(deal.pk) if deal else None))
    return calendar


@require_safe
def calendar(request: HttpRequest, month: str = "") -> HttpResponse:
    today = deals.today()
    try:
        first = days.read_date(f"{month}-01") if month else today.replace(day=1)
    except ValueError:
        raise NotFound(_("A month is written YYYY-MM.")) from None
    if first > today:
        raise NotFound(_("That month has not begun."))
    return render(request, "games/archive.html", month_context(viewer_of(request), first, today))


def month_context(viewer: Player | None, first: date, today: date) -> dict[str, Any]:
    """Gather the calendar and the summary of the month that begins on `first`."""
    last = first.replace(day=monthrange(first.year, first.month)[1])
    in_month = calendar_days(viewer, first, last)
    # Django counts the days of the week from Sunday.
    blanks = (first.isoweekday() - int(get_format("FIRST_DAY_OF_WEEK") or 1)) % 7
    cells = iter([*[None] * blanks, *in_month])
    earlier = deals.opened_deals().filter(date__lt=first).first()
    return _summary(in_month) | {
        "month": first,
        "weekdays": [first + (7 - blanks + index) * days.DAY for index in range(7)],
        "weeks": list(zip_longest(*[cells] * 7)),
        "bands": [name for _low, name in _BANDS],
        "earlier_month": earlier.date if earlier else None,
        "later_month": last + days.DAY if last < today else None,
    }


def _summary(in_month: list[CalendarDay]) -> dict[str, Any]:
    """Sum up the month's games that count, and find the latest deal that was not played."""
    dealt = [each for each in in_month if each.deal]
    scores = [
        each.score for each in dealt if each.game and each.game.counts and each.score is not None
    ]
    return {
        "deals": len(dealt),
        "played": len(scores),
        "wins": scores.count(WINNING_SCORE),
        "average": fmean(scores) if scores else None,
        "unplayed": next((each.deal for each in reversed(dealt) if not each.game), None),
    }


@require_safe
@login_required
def my_games(request: HttpRequest) -> HttpResponse:
    games = games_of(player_of(request))
    page = requested_page(request, games, _GAMES_A_PAGE)
    page.object_list = load_games(page.object_list)
    return render(request, "games/my_games.html", {"page": page})

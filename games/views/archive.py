"""The calendar of past deals, and the list of a player's own games."""

from calendar import Calendar
from datetime import date

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from acesup_site.common.errors import NotFound
from acesup_site.common.players import player_of, viewer_of
from games import days
from games.engine import WINNING_SCORE
from games.models import Game
from games.selectors import deals
from games.selectors.games import games_awaiting_deadline, games_of, headline_games
from games.services.games import load_games


@require_safe
def calendar(request: HttpRequest, month: str = "") -> HttpResponse:
    today = deals.today()
    try:
        first = days.read_date(f"{month}-01") if month else today.replace(day=1)
    except ValueError:
        raise NotFound(_("A month is written YYYY-MM.")) from None
    if first > today:
        raise NotFound(_("That month has not begun."))
    following = (first + 31 * days.DAY).replace(day=1)
    in_month = deals.opened_deals().filter(date__gte=first, date__lt=following)
    by_date = {deal.date: deal for deal in in_month}
    viewer = viewer_of(request)
    if viewer:
        load_games(games_awaiting_deadline(viewer))
    games = headline_games(viewer, by_date.values()) if viewer else {}

    def cell(day: date) -> dict[str, object] | None:
        deal = by_date.get(day)
        game = games.get(deal.pk) if deal else None
        url = reverse("today") if day == today else reverse("day", args=[day])
        found = {"day": day, "deal": deal, "game": game, "url": url, "style": _style(game)}
        return found if day.month == first.month else None

    weeks = Calendar().monthdatescalendar(first.year, first.month)
    earlier = deals.opened_deals().filter(date__lt=first).first()
    context = {
        "month": first,
        "weekdays": weeks[0],
        "weeks": [list(map(cell, week)) for week in weeks],
        "earlier": earlier.date if earlier else None,
        "later": following if following <= today else None,
        "today": today,
    }
    return render(request, "games/archive.html", context)


def _style(game: Game | None) -> str:
    """The CSS classes of a day in the calendar."""
    if game is None or game.voided or not game.is_over:
        return ""
    return ("ranked" if game.counts else "practised") + " won" * (game.cleared == WINNING_SCORE)


@require_safe
@login_required
def my_games(request: HttpRequest) -> HttpResponse:
    page = Paginator(games_of(player_of(request)), 50).get_page(request.GET.get("page"))
    page.object_list = load_games(page.object_list)
    return render(request, "games/my_games.html", {"page": page})

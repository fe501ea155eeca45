"""What the table shows when a game is over."""

from collections.abc import Iterator
from datetime import date
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from acesup_site.common.errors import NotFound
from acesup_site.common.players import player_of
from games.engine import WINNING_SCORE, rounds_of
from games.models import Deal, Game, Kind
from games.selectors.games import finished_first_try
from games.selectors.reviews import graded_deal_of
from games.services.games import load_own_game
from games.views.table import table_url
from leaderboards.measures import day_board
from leaderboards.selectors.boards import BoardPage, page_of
from leaderboards.selectors.leagues import league_places
from leaderboards.selectors.profiles import Profile, profile_of
from leaderboards.views.charts import LEAST_FOR_A_HISTOGRAM, histogram_of

# By the cards that a round cleared: none, one or two, three or four, more.
_SQUARES = "⬜🟨🟨🟩🟩🟦"
_MOST_LEAGUES = 5
_STREAK_MILESTONES = (3, 7, 14, 30, 50)


@require_safe
@login_required
def result(request: HttpRequest, id: UUID) -> HttpResponse:
    game = load_own_game(id, player_of(request))
    if not game.is_over:
        raise NotFound(_("This game is not over yet, so it has no result."))
    is_retry = game.kind == Kind.RETRY
    first_try = finished_first_try(game.player, game.deal) if is_retry and game.deal else None
    # The first try is the one to compare with friends, so a retry only adds a line to it.
    shared = _shared_lines(first_try or game)
    if first_try:
        shared.append(f"{game.get_kind_display()}: {game.cleared}/{WINNING_SCORE}")
    context = {
        "game": game,
        "first_try": first_try,
        "share_text": "\n".join([*shared, request.build_absolute_uri(table_url(game))]),
        **_standing(game),
    }
    return render(request, "leaderboards/result.html", context)


def _standing(game: Game) -> dict[str, Any]:
    graded = graded_deal_of(game)
    if graded is None:
        return {}
    over_par = game.cleared - graded.par
    against_par = {"graded": graded, "over_par": over_par, "gap": abs(over_par)}
    if not (game.counts and game.deal and game.deal.is_public) or game.voided:
        return against_par
    is_bot = game.player.is_bot
    board = day_board(game.deal.date, is_first=is_bot or game.kind == Kind.FIRST, is_bot=is_bot)
    page = page_of(board, game.player, limit=0)
    profile, is_first = profile_of(game.player), game.kind == Kind.FIRST
    context: dict[str, Any] = {
        "page": page,
        "field": page.players + game.player.is_guest,
        "streak": profile.streak,
    }
    if is_first and game.player.is_listed:
        context["leagues"] = league_places(game.player, board, game.cleared, _MOST_LEAGUES)
    if is_first and game.deal.date == profile.card.cleared.last_day:
        context["milestones"] = list(_milestones(game.cleared, game.deal.date, profile))
    return against_par | context | _comparison(game.deal, page)


def _comparison(deal: Deal, page: BoardPage) -> dict[str, Any]:
    """Among a handful of players a histogram shows nothing, so simulated ones stand in."""
    mine = page.me.cleared if page.me else None
    if page.players >= LEAST_FOR_A_HISTOGRAM or not deal.simulated_scores or mine is None:
        return {"histogram": histogram_of(page.histogram or [], mine)}
    counts = deal.simulated_scores
    return {
        "histogram": histogram_of(counts, mine),
        "simulated": {"beaten": 100 * sum(counts[:mine]) // sum(counts)},
    }


def _milestones(cleared: int, day: date, profile: Profile) -> Iterator[str]:
    earlier = profile.card.cleared.with_value(day, None).highest
    if earlier is not None and cleared > earlier:
        yield _("Your first daily win") if cleared == WINNING_SCORE else _("A personal best")
    days = profile.streak
    if days in _STREAK_MILESTONES or (days and (days % 100 == 0 or days % 365 == 0)):
        yield _("%(days)d days in a row") % {"days": days}


def _shared_lines(game: Game) -> list[str]:
    title = f"{settings.ACESUP_SITE_NAME} {game.deal or f'#{game.number}'}"
    if game.kind != Kind.FIRST:
        title += f" ({game.get_kind_display().lower()})"
    if game.deal and not game.deal.is_public:
        title += f" ({_('season')})"
    if game.voided:
        title += f" ({_('voided')})"
    score = f"{game.cleared}/{WINNING_SCORE}" + " 🏆" * (game.cleared == WINNING_SCORE)
    if game.deal:
        score += " · " + _("par %(par)s") % {"par": game.deal.par}
    cleared = [sum(move.kind == "x" for move in moves) for moves in rounds_of(game.log)]
    squares = "".join(_SQUARES[min(cards, len(_SQUARES) - 1)] for cards in cleared)
    return [title, score, squares]

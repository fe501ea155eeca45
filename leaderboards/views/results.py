"""What the table shows when a game is over."""

from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from acesup_site.common.errors import NotFound
from acesup_site.common.players import player_of
from games import days
from games.engine import WINNING_SCORE, rounds_of
from games.models import Game, Kind
from games.selectors.games import games_of, own_game
from games.services.settling import end_if_overdue
from games.views.table import table_url
from leaderboards.periods import period_of
from leaderboards.ranking import BEST, BOTS, FIRST, Board
from leaderboards.selectors.boards import page_of
from leaderboards.selectors.results import profile_of
from leaderboards.views.charts import histogram_of

# By the cards that a round cleared: none, one or two, three or four, more.
_SQUARES = "⬜🟨🟨🟩🟩🟦"


@require_safe
@login_required
def result(request: HttpRequest, id: UUID) -> HttpResponse:
    game = end_if_overdue(own_game(id, player_of(request)))
    if not game.is_over:
        raise NotFound(_("This game is not over yet, so it has no result."))
    first_tries = games_of(game.player).filter(deal=game.deal, kind=Kind.FIRST)
    first_try = first_tries.first() if game.kind == Kind.RETRY else None
    # The first try is the one to compare with friends, so a retry only adds a line to it.
    shared = _shared_lines(first_try or game)
    if first_try:
        shared.append(f"{game.get_kind_display()}: {game.cleared}/{WINNING_SCORE}")
    context = {
        "game": game,
        "first_try": first_try,
        "share_text": "\n".join([*shared, request.build_absolute_uri(table_url(game))]),
        "next_deal_at": days.opening_of(days.today() + days.DAY),
        **_standing(game),
    }
    return render(request, "leaderboards/result.html", context)


def _standing(game: Game) -> dict[str, Any]:
    if game.deal is None:
        return {}
    against_par = {
        "over_par": game.cleared - game.deal.par,
        "gap": abs(game.cleared - game.deal.par),
    }
    if not game.counts or game.voided:
        return against_par
    name = BOTS if game.player.is_bot else FIRST if game.kind == Kind.FIRST else BEST
    page = page_of(Board(period_of("day", game.deal.date), name), game.player, limit=0)
    return against_par | {
        "page": page,
        "field": page.players + game.player.is_guest,
        "histogram": histogram_of(page.histogram or [], page.me.cleared if page.me else None),
        "streak": profile_of(game.player).streak,
    }


def _shared_lines(game: Game) -> list[str]:
    title = f"Aces Up Daily {game.deal or f'#{game.number}'}"
    if game.kind != Kind.FIRST:
        title += f" ({game.get_kind_display().lower()})"
    if game.voided:
        title += f" ({_('voided')})"
    score = f"{game.cleared}/{WINNING_SCORE}" + " 🏆" * (game.cleared == WINNING_SCORE)
    if game.deal:
        score += " · " + _("par %(par)s") % {"par": game.deal.par}
    cleared = [sum(move.kind == "x" for move in moves) for moves in rounds_of(game.log)]
    squares = "".join(_SQUARES[min(cards, len(_SQUARES) - 1)] for cards in cleared)
    return [title, score, squares]

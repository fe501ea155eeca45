"""The site's deals at the table, with what a returning player is told before they move."""

from typing import Any

from django.contrib import messages
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html_join
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from common.database import write_fault
from common.errors import Forbidden
from common.formats import comma
from common.pages import is_opened
from common.players.models import Player
from common.players.selectors import viewer_of
from games.days import DAY
from games.engine import Status
from games.models import Deal, Series
from games.selectors.bonus import day_progress
from games.selectors.visibility import may_see_solution
from games.services.deals import opened_bonus_deal, opened_deal
from games.views.table import deal_context, table_of_deal, table_url
from leaderboards.awards.selectors import untold_awards, untold_streak
from leaderboards.awards.services import mark_told
from leaderboards.challenges.selectors import news_for
from leaderboards.measures import day_board
from leaderboards.seasons.selectors.playing import seasons_to_play
from leaderboards.selectors.entries import score_counts
from leaderboards.selectors.profiles import Profile, profile_of
from leaderboards.selectors.rivals import latest_league_mates

_MOST_NAMED = 3


@require_safe
@ensure_csrf_cookie
def daily(request: HttpRequest, day: str = "today") -> HttpResponse:
    deal, viewer = opened_deal(day), viewer_of(request)
    context = deal_context(request, deal, reverse("api-deal-games", args=[deal.date]))
    if not (viewer and deal.is_open):
        return render(request, "site/pages/table.html", context)
    game, awards, streak = context["game"], untold_awards(viewer), None
    if not (game and game.moves):
        profile = profile_of(viewer, deal.date)
        streak = untold_streak(viewer, profile)
        news = _welcome(viewer, deal, profile) | {"awards": awards, "ended_streak": streak}
        context["welcome"] = news if any(news.values()) else None
    elif awards:
        text = render_to_string("leaderboards/awards/news.html", {"awards": awards})
        messages.success(request, text)
    is_front_page = day == "today" and "game" not in request.GET
    has_won = is_front_page and game and game.status == Status.WON
    # The front page leads to the last deal of the day that its player has begun.
    if has_won and (bonuses := day_progress(viewer, deal.date).games[1:]):
        response: HttpResponse = redirect(table_url(bonuses[-1]))
    else:
        response = render(request, "site/pages/table.html", context)
    if is_opened(request):
        try:
            mark_told(viewer, awards, streak)
        except DatabaseError as error:
            if not write_fault(error):
                raise
    return response


@require_safe
@ensure_csrf_cookie
def bonus(request: HttpRequest, day: str, n: int) -> HttpResponse:
    viewer = viewer_of(request)
    try:
        deal = opened_bonus_deal(day, n, viewer)
    except Forbidden:
        # Signing in or a voided game can take back a deal that was begun. The day's table says why.
        daily = opened_deal(day)
        if viewer and viewer.games.filter(deal__date=daily.date, deal__series=Series.ON_BOARDS[n]):
            return redirect("today" if daily.is_open else daily.url)
        raise
    return table_of_deal(request, deal, reverse("api-bonus-games", args=[deal.date, n]), {})


def _welcome(viewer: Player, deal: Deal, profile: Profile) -> dict[str, Any]:
    """A player's streak, their result of yesterday, and who of their leagues has played today."""
    board = day_board(deal.date, is_first=True, is_bot=False)
    mates, more = ([], 0) if viewer.is_guest else latest_league_mates(board, viewer, _MOST_NAMED)
    return {
        "streak": profile.streak,
        "yesterday": _yesterday(viewer, deal),
        "news": news_for(viewer),
        "mates": format_html_join(comma(), '<bdi translate="no">{}</bdi>', zip(mates)),
        "more_mates": more,
        "seasons": seasons_to_play(viewer)[:_MOST_NAMED],
    }


def _yesterday(viewer: Player, deal: Deal) -> dict[str, Any] | None:
    progress = day_progress(viewer, deal.date - DAY)
    game = progress.games[0] if progress.scores else None
    if game is None or game.deal is None or viewer.is_hidden:
        return None
    board = day_board(game.deal.date, is_first=True, is_bot=viewer.is_bot)
    counts = score_counts(board, [progress.score])
    return {
        "game": game,
        "score": progress.score,
        "rank": counts.rank_among(progress.score, is_counted=viewer.is_listed),
        "is_final": may_see_solution(game.deal, viewer),
    }

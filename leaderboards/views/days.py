"""The page of one day, with the viewer's games, the leaders and the winning line."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from common.players.selectors import viewer_of
from games.days import DAY
from games.selectors.deals import opened_deals
from games.selectors.games import games_on_deal, headline_games
from games.selectors.visibility import may_see_solution, visible_bonus_deals
from games.services.deals import opened_deal
from games.services.games import load_games
from leaderboards.measures import day_board
from leaderboards.selectors.boards import page_of
from leaderboards.views.boards import ranking_of

_LEADERS = 10


@require_safe
def day(request: HttpRequest, day: str) -> HttpResponse:
    deal, viewer = opened_deal(day), viewer_of(request)
    games = load_games(games_on_deal(viewer, deal)) if viewer else []
    bonus_deals = visible_bonus_deals(deal, viewer)
    played = load_games(headline_games(viewer, bonus_deals).values()) if viewer else []
    bonus_games = {game.deal_id: game for game in played}
    board = day_board(deal.date, is_first=True, is_bot=bool(viewer and viewer.is_bot))
    page = page_of(board, viewer, limit=_LEADERS, deal=deal)
    is_listed = any(entry.is_me for entry in page.results)
    rows = page.results if is_listed or not page.me else [*page.results, page.me]
    is_unfinished = any(not game.is_over for game in games)
    context = {
        "deal": deal,
        "games": games,
        "bonus_deals": [(each, bonus_games.get(each.pk)) for each in bonus_deals],
        "is_unfinished": is_unfinished,
        "shows_solution": may_see_solution(deal, viewer),
        "page": page,
        "explanation": board.measure.explanation("day"),
        "month": f"{deal.date:%Y-%m}",
        "ranking": ranking_of(board, rows),
        "plays_again": games and not is_unfinished and not deal.is_open,
        "earlier": opened_deals().filter(date=deal.date - DAY).first(),
        "later": opened_deals().filter(date=deal.date + DAY).first(),
    }
    return render(request, "leaderboards/day.html", context)

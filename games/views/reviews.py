"""The page of a game's review."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from common.limits import REVIEWS
from common.players.selectors import viewer_of
from common.policies import rate_limit
from games.analysis.reviews import request_review
from games.refusals import Refusal
from games.selectors.analysis import mistakes_to_practise
from games.selectors.visibility import may_see_hindsight
from games.services.games import load_game
from games.views.lessons import lessons_of, marks_of, opening_round
from games.views.replays import game_context, time_until_open


@rate_limit("GET", REVIEWS)
@require_safe
@ensure_csrf_cookie
def review(request: HttpRequest, id: UUID) -> HttpResponse:
    """Show a game's review. With `?part`, give only the findings, which a waiting page polls."""
    viewer = viewer_of(request)
    game, findings, refusal = load_game(id, viewer), None, None
    try:
        findings = request_review(game, viewer)
    except Refusal as error:
        refusal = error
    context = {
        "game": game,
        "is_mine": game.player == viewer,
        "sees_hindsight": may_see_hindsight(game, viewer),
        "opens_in": game.deal and not game.deal.is_settled and time_until_open(game.deal),
        "refusal": refusal,
        "is_waiting": not findings and (refusal is None or refusal.retry_after),
    }
    if findings:
        judged = findings["rounds"][game.first_round :]
        context |= {
            "review": findings,
            "marks": marks_of(findings),
            "lessons": lessons_of(game, findings),
            "opening_round": opening_round(findings),
            "good_play": judged[0]["good_play_before"] if judged else None,
            "has_practice": bool(mistakes_to_practise(findings)),
        }
    if "part" in request.GET:
        return render(request, "games/review/choices.html", context)
    return render(request, "games/review/page.html", game_context(request, game) | context)

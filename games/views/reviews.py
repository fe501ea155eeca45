"""The page of a game's review, and the page on which its mistakes are practised."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from acesup_site.common.errors import Forbidden
from acesup_site.common.players import viewer_of
from games.analysis.reviews import request_review
from games.engine import before_round, tokens
from games.models import Game
from games.refusals import Refusal
from games.selectors.reviews import Findings, blind_half_of, mistakes_to_practise
from games.selectors.visibility import may_see_hindsight
from games.services.games import load_game
from games.views.lessons import lessons_of, sum_of
from games.views.replays import game_context, viewer_setup
from games.views.review_chart import chart_of


@require_safe
@ensure_csrf_cookie
def review(request: HttpRequest, id: UUID) -> HttpResponse:
    """Show a game's review. With `?part`, give only the findings, which a waiting page polls."""
    viewer = viewer_of(request)
    game, whole, refusal = load_game(id, viewer), None, None
    try:
        whole = request_review(game, viewer)
    except Refusal as error:
        refusal = error
    context = {
        "game": game,
        "is_mine": game.player == viewer,
        "sees_hindsight": may_see_hindsight(game, viewer),
        "refusal": refusal,
        "is_waiting": not whole and (refusal is None or refusal.retry_after),
    }
    if findings := whole or blind_half_of(game):
        context |= lessons_of(game, findings)
        context |= {"review": findings, "has_practice": bool(mistakes_to_practise(findings))}
    if whole:
        context |= {
            "sum": sum_of(game, whole),
            "chart": chart_of(whole),
            "unlucky_rounds": [each for each in whole["rounds"] if each.get("unlucky_cost")],
            "stopped_in_round": whole["rounds"][-1]["round"] if game.position.stock else None,
        }
    if "part" in request.GET:
        return render(request, "games/review/parts.html", context)
    return render(request, "games/review/page.html", game_context(request, game) | context)


@require_safe
def practise(request: HttpRequest, id: UUID) -> HttpResponse:
    viewer = viewer_of(request)
    game, findings = load_game(id, viewer), None
    # Until then a retry can still be ranked, and it could reach these very positions.
    if not may_see_hindsight(game, viewer):
        raise Forbidden(_("You can practise these positions once the day has settled."))
    with suppress(Refusal):
        findings = request_review(game, viewer)
    findings = findings or blind_half_of(game)
    if not findings or not (mistakes := mistakes_to_practise(findings)):
        return redirect("review", game.id)
    setup = viewer_setup(game.rules, game.deck, game.log)
    setup["exercises"] = [_exercise(game, each["round"], each["mistake"]) for each in mistakes]
    context = {"game": game, "is_mine": game.player == viewer, "setup": setup, "rounds": mistakes}
    return render(request, "games/review/practise.html", context)


def _exercise(game: Game, round: int, mistake: Findings) -> dict[str, Any]:
    return {
        "round": round,
        "before": tokens(before_round(game.log, round)),
        "tables": mistake["tables"],
        "goodTables": mistake["good_tables"],
        "answer": mistake["moves"],
    }

"""The page of puzzles, and the addresses that lead into it."""

from contextlib import suppress
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from common.errors import Forbidden, NotFound
from common.limits import REVIEWS
from common.players.selectors import viewer_of
from common.policies import rate_limit
from games.analysis.reviews import request_review
from games.engine import RULE_SETS
from games.puzzles.bank import themes_under
from games.puzzles.selectors import theme_to_drill
from games.puzzles.services import start_search
from games.puzzles.showing import Shown, mistake_as_puzzle
from games.refusals import Refusal
from games.selectors.analysis import mistakes_to_practise
from games.selectors.visibility import may_see_hindsight
from games.services.games import load_game
from games.solver import MistakeKind
from games.views.replays import time_until_open
from games.views.table import rules_setup


@require_safe
@ensure_csrf_cookie
def stream(request: HttpRequest) -> HttpResponse:
    """Show the stream. Its script fetches the puzzles, so the page can be stored for anyone."""
    return _page(request, [])


@rate_limit("GET", REVIEWS)
@require_safe
@ensure_csrf_cookie
def mistakes_of_game(request: HttpRequest, id: UUID) -> HttpResponse:
    """Show the stream with the mistakes of one game at its head."""
    viewer = viewer_of(request)
    game, findings = load_game(id, viewer), None
    # Until then a retry can still be ranked, and it could reach these very positions.
    if game.deal and not game.deal.is_settled:
        detail = _("These mistakes can be practised in %(wait)s, when the deal is over.")
        raise Forbidden(detail % {"wait": time_until_open(game.deal)})
    if not may_see_hindsight(game, viewer):
        raise Forbidden(_("This deal is no longer yours to play."))
    with suppress(Refusal):
        findings = request_review(game, viewer)
    if not findings or not (mistakes := mistakes_to_practise(findings)):
        return redirect("review", game.id)
    # These puzzles store no attempt, which is what otherwise starts the search.
    if viewer:
        start_search(viewer)
    first = [mistake_as_puzzle(game, number, each) for number, each in mistakes.items()]
    return _page(request, first)


@require_safe
def for_mistake(request: HttpRequest, kind: str) -> HttpResponse:
    """Lead to the theme that trains the viewer out of one kind of mistake."""
    if kind not in list(MistakeKind):
        raise NotFound(_("There is no such kind of mistake."))
    theme = theme_to_drill(viewer_of(request), MistakeKind(kind))
    return redirect(f"{reverse('puzzles')}?theme={theme}")


def _page(request: HttpRequest, first: list[Shown]) -> HttpResponse:
    themes = themes_under(RULE_SETS[settings.ACESUP_RULES])
    setup = {
        "first": first,
        "switches": {name: rules_setup(name)["switches"] for name in RULE_SETS},
        "themes": {each.value: each.label for each in themes},
    }
    return render(request, "games/puzzles/stream.html", {"setup": setup, "themes": themes})

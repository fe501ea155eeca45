"""The pages that replay a game or a deal's winning line, and the download of a game's log."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from acesup_site.common.errors import NotFound
from acesup_site.common.players import viewer_of
from games.engine import Deck, Log, Status, cards_dealt, read_log, tokens, write
from games.logfile import Header, write_logfile
from games.models import Deal, Game
from games.selectors.jobs import skill_has_failed
from games.selectors.visibility import may_see_series, may_see_solution, visible_deck
from games.services.deals import opened_deal
from games.services.games import load_game, load_unfinished_game
from games.views.table import rules_setup, table_url


def viewer_setup(rules: str, deck: Deck, moves: Log) -> dict[str, Any]:
    """Return the data for the viewer's script. It holds only the cards that the log has dealt."""
    return {**rules_setup(rules), "dealt": tokens(cards_dealt(deck, moves)), "moves": tokens(moves)}


@require_safe
@ensure_csrf_cookie
def game(request: HttpRequest, id: UUID) -> HttpResponse:
    shown = load_game(id, viewer_of(request))
    return render(request, "games/replay.html", game_context(request, shown))


@require_safe
def solution(request: HttpRequest, day: str) -> HttpResponse:
    return solution_of_deal(request, opened_deal(day))


def solution_of_deal(request: HttpRequest, deal: Deal) -> HttpResponse:
    if not may_see_solution(deal, viewer_of(request)):
        detail = _("The winning line opens when the day settles, in %(wait)s.")
        raise NotFound(detail % {"wait": timeuntil(deal.settles_at + timedelta(minutes=1))})
    setup = viewer_setup(deal.rules, deal.cards, read_log(deal.solution))
    return render(request, "games/solution.html", {"deal": deal, "setup": setup})


@require_safe
def download(request: HttpRequest, id: UUID) -> HttpResponse:
    viewer = viewer_of(request)
    shown = load_game(id, viewer)
    header = Header(
        date=str(shown.deal or ""),
        season=shown.deal.series_id if shown.deal and not shown.deal.is_public else "",
        number="" if shown.number is None else str(shown.number),
        rules=shown.rules,
        status=shown.status if shown.status == Status.ENDED else "",
        deck=write(visible_deck(shown, viewer) or ()),
    )
    name = f"acesup-{header.date or header.number}.txt"
    return HttpResponse(
        write_logfile(header, shown.log),
        content_type="text/plain; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


def game_context(request: HttpRequest, shown: Game) -> dict[str, Any]:
    """Return the template context that a game's replay and its review share."""
    viewer = viewer_of(request)
    deal = shown.deal
    may_see = not deal or may_see_series(deal.series_id, viewer)
    return {
        "game": shown,
        "is_mine": shown.player == viewer,
        "skill_failed": skill_has_failed(shown),
        "season_url": may_see and deal and deal.series.path and reverse("today") + deal.series.path,
        "has_solution": deal and may_see_solution(deal, viewer),
        "table_url": may_see and table_url(shown),
        "has_unfinished": viewer and deal and load_unfinished_game(viewer, deal),
        "setup": viewer_setup(shown.rules, shown.deck, shown.log),
    }

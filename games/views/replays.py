"""The pages that replay a game or a deal's winning line, and the download of a game's log."""

from math import ceil
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import npgettext
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from common.errors import NotFound
from common.players.models import Player
from common.players.selectors import viewer_of
from games.engine import Deck, Log, Status, cards_dealt, read_log, tokens, write
from games.logfile import Header, write_logfile
from games.models import Deal, Game
from games.selectors.analysis import skill_has_failed
from games.selectors.visibility import may_see_series, may_see_solution, visible_deck
from games.services.deals import opened_bonus_deal, opened_deal
from games.services.games import load_game, load_unfinished_game
from games.views.table import rules_setup, table_url

_MOST_MINUTES = 90


def viewer_setup(rules: str, deck: Deck, moves: Log) -> dict[str, Any]:
    """Return the data for the viewer's script. It holds only the cards that the log has dealt."""
    return {**rules_setup(rules), "dealt": tokens(cards_dealt(deck, moves)), "moves": tokens(moves)}


def time_until_open(deal: Deal) -> str:
    """Say how long a deal's secrets are still kept, in hours or minutes, rounded up."""
    count = max(1, ceil((deal.settles_at - timezone.now()).total_seconds() / 60))
    if count <= _MOST_MINUTES:
        # Translators: This always follows “in”, as in “The winning line opens in 5 minutes”.
        text = npgettext("wait", "%(count)d minute", "%(count)d minutes", count)
    else:
        count = ceil(count / 60)
        # Translators: This always follows “in”, as in “The winning line opens in 5 hours”.
        text = npgettext("wait", "%(count)d hour", "%(count)d hours", count)
    return text % {"count": count}


@require_safe
@ensure_csrf_cookie
def game(request: HttpRequest, id: UUID) -> HttpResponse:
    shown = load_game(id, viewer_of(request))
    return render(request, "games/replay.html", game_context(request, shown))


@require_safe
def solution(request: HttpRequest, day: str) -> HttpResponse:
    return solution_of_deal(request, opened_deal(day))


@require_safe
def bonus_solution(request: HttpRequest, day: str, n: int) -> HttpResponse:
    return solution_of_deal(request, opened_bonus_deal(day, n, viewer_of(request)))


def solution_of_deal(request: HttpRequest, deal: Deal) -> HttpResponse:
    if not may_see_solution(deal, viewer_of(request)):
        # Translators: `wait` is a length of time, such as "3 hours".
        detail = _("The winning line opens in %(wait)s, when the deal is over.")
        raise NotFound(detail % {"wait": time_until_open(deal)})
    setup = viewer_setup(deal.rules, deal.cards, read_log(deal.solution))
    context = {"deal": deal, "setup": setup, "way_to_table": way_to_deal(deal, viewer_of(request))}
    return render(request, "games/solution.html", context)


@require_safe
def download(request: HttpRequest, id: UUID) -> HttpResponse:
    viewer = viewer_of(request)
    shown = load_game(id, viewer)
    header = Header(
        # With a date, a room's log would pass for one of that day's daily deal.
        date=str(shown.deal) if shown.deal and not shown.deal.is_in_room else "",
        bonus=str(shown.deal.bonus_number or "") if shown.deal else "",
        season=shown.deal.series_id if shown.deal and shown.deal.is_sealed else "",
        room=(shown.deal and shown.deal.room_code) or "",
        number="" if shown.number is None else str(shown.number),
        rules=shown.rules,
        status=shown.status if shown.status == Status.ENDED else "",
        deck=write(visible_deck(shown, viewer) or ()),
    )
    stem = header.date or header.number or "room"
    name = f"acesup-{stem}{header.bonus and '-bonus-'}{header.bonus}.txt"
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
    unfinished = load_unfinished_game(viewer, deal) if viewer and deal else None
    return {
        "game": shown,
        "is_mine": shown.player == viewer,
        "skill_failed": skill_has_failed(shown),
        "season_url": may_see and deal and deal.is_sealed and deal.series.path and deal.series_url,
        "has_solution": deal and not deal.is_in_room and may_see_solution(deal, viewer),
        "table_url": may_see and table_url(shown),
        "way_to_table": _play_or_continue(table_url(shown), unfinished),
        "has_unfinished": unfinished,
        "setup": viewer_setup(shown.rules, shown.deck, shown.log),
    }


def way_to_deal(deal: Deal, viewer: Player | None) -> dict[str, str]:
    """Return the `url` and `label` of a link that offers a past deal."""
    return _play_or_continue(deal.url, load_unfinished_game(viewer, deal) if viewer else None)


def _play_or_continue(url: str, unfinished: Game | None) -> dict[str, str]:
    # A player has one unfinished game on a daily deal, and the table opens on it.
    if unfinished:
        return {"url": url, "label": _("Continue your unfinished game")}
    # Without `again`, the table would open on the viewer's last result.
    return {"url": f"{url}?again", "label": _("Play this deal")}

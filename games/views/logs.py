"""The page where a log is pasted or uploaded, to watch it or to submit it."""

from typing import Any

from django.forms import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from acesup_site.common.pages import posted
from acesup_site.common.players import Player, viewer_of
from games.engine import DEAL, RULE_SETS, IllegalMove, replay
from games.forms import LogForm
from games.refusals import Refusal
from games.selectors.games import cards_seen, unfinished_game
from games.services.judging import read_moves
from games.services.saving import save_log
from games.services.starting import start_daily, start_numbered
from games.views.replays import viewer_setup
from games.views.table import table_url


def logs(request: HttpRequest) -> HttpResponse:
    form, viewer = LogForm(posted(request), request.FILES or None), viewer_of(request)
    if form.is_valid():
        try:
            if "submit" in request.POST and viewer:
                return _submit(viewer, form.cleaned_data)
            return render(request, "games/checked_log.html", _check(viewer, form.cleaned_data))
        except ValidationError as error:
            form.add_error(None, error.messages[0])
        except Refusal as refusal:
            where = _("Move %(number)s: ") % {"number": refusal.move_number}
            form.add_error(None, (where if refusal.move_number else "") + refusal.detail)
    return render(request, "games/logs.html", {"form": form})


def _check(viewer: Player | None, values: dict[str, Any]) -> dict[str, Any]:
    moves, deal = read_moves(values["log"]), values.get("deal")
    # Decided before any replay: even a refusal would tell of cards not yet seen.
    if deal and 4 + 4 * min(moves.count(DEAL), 12) > len(cards_seen(deal, viewer)):
        raise ValidationError(
            _("This log deals cards that you have not seen yet: submit it, or play them first.")
        )
    deck = deal.cards if deal else values["deck"]
    try:
        position, played = replay(deck, moves, RULE_SETS[values["rules"]])
    except IllegalMove as illegal:
        raise Refusal.of_log(illegal) from illegal
    setup = viewer_setup(values["rules"], deck, played)
    return {"setup": setup, "status": position.status, "cleared": position.cleared}


def _submit(player: Player, values: dict[str, Any]) -> HttpResponse:
    if deal := values.get("deal"):
        if game := unfinished_game(player, deal):
            game = save_log(game, values["log"])
        else:
            game = start_daily(player, deal, values["log"])
    elif "number" in values:
        game = start_numbered(player, values["number"], values["rules"], values["log"])
    else:
        raise ValidationError(_("A game is stored on a date or a practice number, not on a deck."))
    return redirect(table_url(game))

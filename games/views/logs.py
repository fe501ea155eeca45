"""The page where a log is pasted or uploaded, to watch it or to submit it."""

import datetime
from typing import Any
from uuid import UUID, uuid4

from django.forms import ValidationError
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.shortcuts import redirect, render
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from common.limits import STARTS
from common.pages import posted
from common.players.models import Player
from common.players.selectors import viewer_of
from common.policies import rate_limit
from games.days import read_date
from games.engine import DEAL, LAST_ROUND, RULE_SETS, Deck, Log, Status, cards_dealt, write
from games.forms import LogForm
from games.logfile import Header
from games.models import Deal, Game, Kind
from games.refusals import Refusal
from games.selectors.deals import opened_deal_of
from games.selectors.games import find_own_game
from games.selectors.visibility import cards_seen
from games.services.games import load_unfinished_game, next_kind, start_daily, start_numbered
from games.services.logs import continues, replay_or_refuse, save_log
from games.views.replays import viewer_setup
from games.views.table import table_url

Values = dict[str, Any]


@rate_limit("POST", STARTS)
def logs(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    form = LogForm(viewer, posted(request), request.FILES or None)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        try:
            if "submit" in request.POST and viewer:
                return _submit(request, viewer, form.cleaned_data)
            return render(request, "games/checked_log.html", _check(viewer, form.cleaned_data))
        except ValidationError as error:
            form.add_error(None, error.messages[0])
        except Refusal as refusal:
            form.add_error(None, refusal.sentence)
            if refusal.game and refusal.code == "illegal_move":
                context |= {"saved_game": refusal.game, "saved_url": _address(refusal.game)}
    return render(request, "games/logs.html", context)


def _check(viewer: Player | None, values: Values) -> dict[str, Any]:
    moves, deal = values["moves"], values.get("deal")
    # This is decided before any replay, since even a refusal would name cards not yet seen.
    if deal and len(cards_dealt(deal.cards, moves)) > len(cards_seen(deal, viewer)):
        raise ValidationError(
            _("These moves draw cards that you have not seen yet. Submit them, or play first.")
        )
    deck = deal.cards if deal else values["deck"]
    position, played = replay_or_refuse(deck, moves, values["rules"])
    stopped = values["finish"] and position.status is Status.PLAYING
    date = deal.date if deal else _date_named(values["header"])
    return {
        "number": values["number"],
        "header": values["header"],
        "date": date,
        "is_daily": deal or (date and _is_daily_deck(viewer, opened_deal_of(date), deck)),
        "rules": RULE_SETS[values["rules"]],
        "setup": viewer_setup(values["rules"], deck, played),
        "status": Status.ENDED if stopped else position.status,
        "cleared": position.cleared,
    }


def _date_named(header: Header) -> datetime.date | None:
    try:
        return read_date(header.date)
    except ValueError:
        return None


def _is_daily_deck(viewer: Player | None, deal: Deal | None, deck: Deck) -> bool:
    # Only the cards already seen are compared. Any more would be a way to test guesses.
    seen = cards_seen(deal, viewer) if deal else ()
    return bool(seen) and deck[: len(seen)] == seen


def _submit(request: HttpRequest, player: Player, values: Values) -> HttpResponse:
    """Store a log as the player's game. The same form, sent again, leads to the same game."""
    log, finish, id = values["log"], values["finish"], _id_of_submission(request, player, values)
    if stored := _stored_by(request, player, values, id):
        return redirect(_address(stored))
    if values["number"] is not None:
        replay_or_refuse(values["deck"], values["moves"], values["rules"])
        game = start_numbered(player, values["number"], values["rules"], log, finish=finish, id=id)
        return redirect(_address(game))
    if not (deal := values.get("deal")):
        raise ValidationError(_("A game is stored on a date or a practice number, not on a deck."))
    _check_what_is_known(player, deal, values["moves"])
    unfinished = load_unfinished_game(player, deal)
    effect = _effect(player, deal, unfinished, values["moves"])
    # The form says what the player agreed to, since another tab may have changed the game since.
    agreement = f"{effect} {deal} {unfinished.moves if unfinished else ''}".strip()
    if effect and request.POST.get("agreed") != agreement:
        context = {"effect": effect, "agreement": agreement, "unfinished": unfinished}
        return render(request, "games/confirm_log.html", values | context)
    if unfinished and effect == "continue":
        return redirect(_address(save_log(unfinished, log, finish=finish)))
    if unfinished:
        save_log(unfinished, unfinished.moves, finish=True)
    return redirect(_address(start_daily(player, deal, log, finish=finish, id=id)))


def _id_of_submission(request: HttpRequest, player: Player, values: Values) -> UUID:
    """An id for the new game that is the same only when one form is sent twice.

    Each rendering of a form masks its CSRF token anew. A program may send the bare cookie instead,
    which tells no two requests apart.
    """
    token = request.POST.get("csrfmiddlewaretoken", "")
    if len(token) != CSRF_TOKEN_LENGTH:
        return uuid4()
    form = player.pk, token, values["log"], values["date"], values["number"], values["rules"]
    return UUID(bytes=salted_hmac("submitted log", ascii(form)).digest()[:16], version=4)


def _stored_by(request: HttpRequest, player: Player, values: Values, id: UUID) -> Game | None:
    """The game that an earlier sending of this form started or played on, if there is one."""
    if request.POST.get("agreed", "").startswith("continue") and values.get("deal"):
        games = player.games.filter(deal=values["deal"], moves=write(values["moves"]))
        return games.exclude(finished_at=None).order_by("-finished_at").first()
    return find_own_game(id, player)


def _effect(player: Player, deal: Deal, unfinished: Game | None, moves: Log) -> str:
    """Name what submitting would do that cannot be undone. Empty if there is nothing to confirm."""
    if unfinished:
        return "continue" if continues(unfinished, moves) else "replace"
    return "first" if next_kind(player, deal) == Kind.FIRST else ""


def _check_what_is_known(player: Player, deal: Deal, moves: Log) -> None:
    """Refuse, before anything is stored, a fault that the cards already seen are enough to show."""
    if (draws := moves.count(DEAL)) > LAST_ROUND:
        detail = _("A game has 12 draws, and these moves have %(draws)d. Nothing was stored.")
        raise ValidationError(detail % {"draws": draws})
    seen, known = len(cards_seen(deal, player)), moves
    while len(cards_dealt(deal.cards, known)) > seen:
        known = known[:-1]
    replay_or_refuse(deal.cards, known, deal.rules)


def _address(game: Game) -> str:
    return f"{table_url(game)}?game={game.id}"

"""Starting games: on a daily deal, on a numbered one, or from a round of another game."""

import secrets

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from acesup_site.common.errors import NotFound
from acesup_site.common.players import Player, lock_players
from games.engine import DEAL, IllegalMove, Log
from games.engine.notation import Written
from games.models import Deal, Game, Kind
from games.refusals import Refusal
from games.scorekeeper import scorekeeper
from games.selectors.games import unfinished_game
from games.services.judging import advance, check_header, read_moves
from games.services.saving import save_log
from games.services.settling import end_if_overdue

_RANDOM_NUMBERS = 999_999


def random_number() -> int:
    return 1 + secrets.randbelow(_RANDOM_NUMBERS)


def start_daily(player: Player, deal: Deal, written: Written = "", *, finish: bool = False) -> Game:
    """Raises `Refusal`. A log refused before its first deal starts no game."""
    check_header(written, deal, None)
    moves = read_moves(written)
    if deal.is_settled and (overdue := unfinished_game(player, deal)):
        end_if_overdue(overdue)
    with transaction.atomic():
        if not (players := lock_players([player.pk])):
            raise NotFound(_("Your account no longer exists."))
        if unfinished := unfinished_game(player, deal):
            detail = _("You have an unfinished game on this deal: play on, or finish it.")
            raise Refusal("game_in_progress", detail, unfinished)
        game = Game(player=player, deal=deal, rules=deal.rules, kind=next_kind(player, deal))
        illegal = _store(game, moves, finish=finish)
        if game.is_over and game.counts:
            scorekeeper().results_changed(players, deal.date)
    return _unless_refused(game, illegal)


def start_numbered(
    player: Player, number: int, rules: str, written: Written = "", *, finish: bool = False
) -> Game:
    check_header(written, None, number)
    game = Game(player=player, number=number, rules=rules, kind=Kind.PRACTICE)
    return _unless_refused(game, _store(game, read_moves(written), finish=finish))


def branch(player: Player, source: Game, round_number: int) -> Game:
    """A practice game that starts where a round of `source` began."""
    if source.counts and source.can_affect_a_ranking:
        raise Refusal("forbidden", _("You can play on from a round once the day has settled."))
    starts = [0, *(index + 1 for index, move in enumerate(source.log) if move == DEAL)]
    if round_number >= len(starts):
        detail = _("This game has rounds 0 to %(last)d.") % {"last": len(starts) - 1}
        raise ValidationError({"round": detail})
    moves = source.moves.split()[: starts[round_number]]
    if source.deal is None:
        return start_numbered(player, source.number or 0, source.rules, moves)
    if unfinished := unfinished_game(player, source.deal):
        save_log(unfinished, unfinished.moves, finish=True)
    return start_daily(player, source.deal, moves)


def next_kind(player: Player | None, deal: Deal) -> Kind:
    if not deal.is_open:
        return Kind.PRACTICE
    has_played = player is not None and player.games.filter(deal=deal).exists()
    return Kind.RETRY if has_played else Kind.FIRST


def _store(game: Game, moves: Log, *, finish: bool) -> IllegalMove | None:
    illegal = advance(game, moves, finish=finish)
    if illegal and not game.moves:
        raise Refusal.of_log(illegal)
    game.save(force_insert=True)
    return illegal


def _unless_refused(game: Game, illegal: IllegalMove | None) -> Game:
    if illegal:
        raise Refusal.of_log(illegal, game)
    return game

"""Starting games: on a daily deal, on a numbered one, or from a round of another game."""

import secrets
from uuid import UUID, uuid4

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from acesup_site.common.errors import NotFound
from acesup_site.common.players import Player, lock_players
from games.engine import DEAL, before_round, tokens
from games.engine.notation import Written
from games.models import Deal, Game, Kind
from games.refusals import Refusal
from games.scorekeeper import scorekeeper
from games.selectors.games import unfinished_game
from games.services.judging import advance, check_header, read_moves
from games.services.settling import end_if_overdue, stop_games

_RANDOM_NUMBERS = 999_999


def random_number() -> int:
    return 1 + secrets.randbelow(_RANDOM_NUMBERS)


def start_daily(
    player: Player,
    deal: Deal,
    moves: Written = "",
    *,
    finish: bool = False,
    id: UUID | None = None,
) -> Game:
    """Raises `Refusal`. A log refused before its first deal starts no game.

    Starting again with the same `id` gives the game that it started.
    """
    game = Game(id=id or uuid4(), player=player, deal=deal, rules=deal.rules)
    return _start(game, moves, finish=finish)


def start_numbered(
    player: Player,
    number: int,
    rules: str,
    moves: Written = "",
    *,
    finish: bool = False,
    id: UUID | None = None,
) -> Game:
    game = Game(id=id or uuid4(), player=player, number=number, rules=rules)
    return _start(game, moves, finish=finish)


def branch(player: Player, source: Game, round: int, id: UUID | None = None) -> Game:
    """A practice game that starts where a round of `source` began."""
    if not source.may_be_played_on:
        raise Refusal("forbidden", _("You can play on from a round once the day has settled."))
    if round > (last := source.log.count(DEAL)):
        raise ValidationError({"round": _("This game has rounds 0 to %(last)d.") % {"last": last}})
    game = Game(
        id=id or uuid4(), player=player, deal=source.deal, number=source.number, rules=source.rules
    )
    return _start(game, tokens(before_round(source.log, round)), finish=False, replaces=True)


def next_kind(player: Player | None, deal: Deal) -> Kind:
    if not deal.is_open:
        return Kind.PRACTICE
    has_played = player is not None and player.games.filter(deal=deal).exists()
    return Kind.RETRY if has_played else Kind.FIRST


def _start(game: Game, written: Written, *, finish: bool, replaces: bool = False) -> Game:
    """With `replaces`, an unfinished practice game on the same daily deal is ended."""
    check_header(written, game.deal, game.number)
    moves, deal = read_moves(written), game.deal
    if deal and deal.is_settled and (overdue := unfinished_game(game.player, deal)):
        end_if_overdue(overdue)
    with transaction.atomic():
        if not (players := lock_players([game.player_id])):
            raise NotFound(_("Your account no longer exists."))
        if started := _already_started(game):
            return started
        if deal and (unfinished := unfinished_game(game.player, deal)):
            if unfinished.counts or not replaces:
                detail = _("You have an unfinished game on this deal: play on, or finish it.")
                raise Refusal("game_in_progress", detail, unfinished)
            stop_games(Game.objects.filter(pk=unfinished.pk), timezone.now())
        game.kind = next_kind(game.player, deal) if deal else Kind.PRACTICE
        illegal = advance(game, moves, finish=finish)
        if illegal and not game.moves:
            raise Refusal.of_log(illegal)
        game.save(force_insert=True)
        if deal and game.is_over and game.counts:
            scorekeeper().results_changed(players, deal.date)
    if illegal:
        raise Refusal.of_log(illegal, game)
    return game


def _already_started(game: Game) -> Game | None:
    stored = Game.objects.select_related("deal", "player").filter(pk=game.pk).first()
    if stored and (stored.player_id, stored.deal_id) != (game.player_id, game.deal_id):
        raise ValidationError({"id": "This id is another game's: make a new one."})
    return stored

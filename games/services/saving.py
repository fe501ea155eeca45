"""Saving a log. No card is shown before the deal that turned it up is stored."""

from django.db import transaction

from games.engine.notation import Written
from games.models import Game
from games.players import lock_players
from games.refusals import Refusal
from games.scorekeeper import scorekeeper
from games.selectors.games import own_game
from games.services.judging import advance, check_repeat, read_moves
from games.services.settling import end_if_overdue


def save_log(game: Game, written: Written, *, finish: bool = False) -> Game:
    """Store `written` as the whole log so far. Raises `Refusal`."""
    game = end_if_overdue(game)
    moves = read_moves(written, game)
    while not game.is_over:
        stored = game.moves
        illegal = advance(game, moves, finish=finish)
        if (game.moves == stored and not game.is_over) or _replace(game, stored):
            if illegal:
                raise Refusal.of_log(illegal, game)
            return game
        # Another request got there first: judge the log again, against what that one stored.
        game = own_game(game.id, game.player)
    check_repeat(game, moves)
    return game


def _replace(game: Game, stored: str) -> bool:
    if not (game.is_over and game.counts and game.deal):
        return _update_if_unchanged(game, stored)
    with transaction.atomic():
        players = lock_players([game.player_id])
        if replaced := _update_if_unchanged(game, stored):
            scorekeeper().results_changed(players, game.deal.date)
        return replaced


def _update_if_unchanged(game: Game, stored: str) -> bool:
    unchanged = Game.objects.filter(pk=game.pk, moves=stored, finished_at=None)
    return bool(
        unchanged.update(
            moves=game.moves,
            status=game.status,
            cleared=game.cleared,
            refused_log=game.refused_log,
            finished_at=game.finished_at,
        )
    )

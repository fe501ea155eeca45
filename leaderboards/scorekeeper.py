"""The leaderboards' side of `games.scorekeeper`."""

from collections.abc import Sequence
from functools import partial

from django.db import transaction

from common.players.models import Player
from games.engine import WINNING_SCORE
from games.models import Deal, Game, Kind
from games.selectors.bonus import day_progress
from leaderboards.measures import BEST, day_board
from leaderboards.rooms.services import game_ended
from leaderboards.selectors.boards import standing_on
from leaderboards.selectors.entries import score_counts
from leaderboards.services import standings


def results_changed(players: Sequence[Player], deals: Sequence[Deal] | None) -> None:
    standings.results_changed(players, deals)
    for deal in deals or ():
        if deal.is_in_room:
            # A room is locked before its games, so this waits until the game's lock is released.
            transaction.on_commit(partial(game_ended, deal))


def rank_of(game: Game) -> int | None:
    """Return a game's rank, which for a first try is that of its player's whole day.

    A retry has one, on the `best` board, while it is their best.
    """
    if not (game.is_over and game.counts and game.deal and game.deal.is_on_boards):
        return None
    if game.voided or game.player.is_hidden:
        return None
    board = day_board(game.deal.date, is_first=game.kind == Kind.FIRST, is_bot=game.player.is_bot)
    score = game.cleared
    if board.measure is BEST:
        best = standing_on(board, game.player)
        if best is None or best.game_id != game.id:
            return None
    elif game.deal.bonus_number or score == WINNING_SCORE:
        progress = day_progress(game.player, game.deal.date)
        if game not in progress.games:
            return None
        score = progress.score
    return score_counts(board, [score]).rank_of(score)

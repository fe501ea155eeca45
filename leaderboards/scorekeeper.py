"""The leaderboards' side of `games.scorekeeper`."""

from games.models import Game, Kind
from leaderboards.measures import BEST, day_board
from leaderboards.selectors.boards import standing_on
from leaderboards.selectors.entries import score_counts
from leaderboards.services.standings import results_changed

__all__ = ["rank_of", "results_changed"]


def rank_of(game: Game) -> int | None:
    """Return a game's rank. A retry has one, on the `best` board, while it is their best."""
    if not (game.is_over and game.counts and game.deal and game.deal.is_public):
        return None
    if game.voided or game.player.is_hidden:
        return None
    board = day_board(game.deal.date, is_first=game.kind == Kind.FIRST, is_bot=game.player.is_bot)
    if board.measure is BEST:
        best = standing_on(board, game.player)
        if best is None or best.game_id != game.id:
            return None
    return score_counts(board, [game.cleared]).rank_of(game.cleared)

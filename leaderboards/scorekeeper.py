"""The leaderboards' side of `games.scorekeeper`."""

from collections.abc import Sequence
from typing import Any

from acesup_site.common.players import Player, lock_players
from games.models import Deal, Game, Kind
from leaderboards.measures import BEST, day_board
from leaderboards.selectors.boards import standing_on
from leaderboards.selectors.entries import score_counts
from leaderboards.services import leagues, standings


def results_changed(players: Sequence[Player], deals: Sequence[Deal] | None) -> None:
    if deals is None:
        standings.refresh(players, None)
    elif days := {deal.date for deal in deals if deal.is_public}:
        standings.refresh(players, days)


def rank_of(game: Game) -> int | None:
    """A first try's rank. A retry has one, on the `best` board, while it is the player's best."""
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


def forget_player(instance: Player, **kwargs: Any) -> None:
    for player in lock_players([instance.pk]):
        if not player.is_guest:
            standings.withdraw(player)
            leagues.leave_all(player)

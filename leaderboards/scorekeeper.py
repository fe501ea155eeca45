"""The leaderboards' side of `games.scorekeeper`."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from acesup_site.common.players import Player, lock_players
from games.models import Game, Kind
from leaderboards.periods import period_of
from leaderboards.ranking import BEST, BOTS, FIRST, Board
from leaderboards.selectors.boards import standing_on
from leaderboards.selectors.spreads import spread_of
from leaderboards.services import leagues, standings


def results_changed(players: Sequence[Player], day: date | None) -> None:
    standings.refresh(players, day)


def rank_of(game: Game) -> int | None:
    """A first try's rank. A retry has one, on the `best` board, while it is the player's best."""
    if not (game.is_over and game.counts and game.deal) or game.voided or game.player.is_hidden:
        return None
    first_board = BOTS if game.player.is_bot else FIRST
    name = first_board if game.kind == Kind.FIRST else BEST
    board = Board(period_of("day", game.deal.date), name)
    if name == BEST:
        best = standing_on(board, game.player)
        if best is None or best.game_id != game.id:
            return None
    return spread_of(board, [game.cleared]).rank_of(game.cleared)


def forget_player(instance: Player, **kwargs: Any) -> None:
    for player in lock_players([instance.pk]):
        if not player.is_guest:
            standings.withdraw(player)
            leagues.leave_all(player)

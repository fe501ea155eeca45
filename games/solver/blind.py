"""The blind player, which sees only the table and the set of unseen cards."""

from games.engine import DEAL, Card, Log, Position, Rules
from games.solver._players import BlindPlayer

__all__ = ["autoplay", "suggest"]


def autoplay(position: Position) -> Log:
    """Return the blind player's moves from here to the end of the game."""
    _, moves = BlindPlayer(position.rules).play_game(position)
    return moves


def suggest(rules: Rules, piles: tuple[tuple[Card, ...], ...], unseen: frozenset[Card]) -> Log:
    """Return the blind player's moves for the rest of this round, and the deal if one is left."""
    moves = BlindPlayer(rules).play_round(Position(rules, piles, tuple(sorted(unseen))))
    return (*moves, DEAL) if unseen else moves

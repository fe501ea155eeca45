from collections.abc import Iterable
from typing import NamedTuple

from games.engine.cards import Deck
from games.engine.errors import IllegalMove
from games.engine.moves import Log, Move
from games.engine.position import Position, Status
from games.engine.rules import Rules


class Replay(NamedTuple):
    """The position that a log leads to, and those of its moves that were played."""

    position: Position
    moves: Log


def replay(deck: Deck, moves: Iterable[Move], rules: Rules) -> Replay:
    """Play a log from the opening. Raises `IllegalMove` with the failing move's number."""
    return replay_from(Position.opening(deck, rules), moves)


def replay_from(position: Position, moves: Iterable[Move]) -> Replay:
    """Like `replay`, but from any position."""
    played = []
    for number, move in enumerate(moves, start=1):
        # Other programs go on spreading the aces after a win. Those moves are skipped, not refused.
        if move.kind == "m" and position.status is Status.WON:
            continue
        try:
            position = position.play(move)
        except IllegalMove as refusal:
            refusal.move_number = number
            raise
        played.append(move)
    return Replay(position, tuple(played))

"""Players that had no part in picking deals. They run on the engine, and use no solver code."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from benchmarks.habits import SENSIBLE, Habits, clears, gap_moves, hard_to_beat, is_ace, rank
from games.engine import DEAL, Deck, Log, Move, Position, Rules, Status


def uncovers_high_card(position: Position, move: Move) -> int:
    return position.piles[move.source][-2].rank


def from_short_pile(position: Position, move: Move) -> int:
    return -len(position.piles[move.source])


def from_tall_pile(position: Position, move: Move) -> int:
    return len(position.piles[move.source])


class Person(NamedTuple):
    """A player with `habits`, who fills gaps at random in a share of the rounds: its `lapses`."""

    habits: Habits
    lapses: float = 0.0

    def play(self, deck: Deck, rules: Rules, random: Random) -> tuple[int, Log]:
        position, moves = Position.opening(deck, rules), []
        thinks = random.random() >= self.lapses
        while position.status is Status.PLAYING:
            moves.append(self._choose(position, thinks, random))
            position = position.play(moves[-1])
            if moves[-1] == DEAL:
                thinks = random.random() >= self.lapses
        return position.cleared, tuple(moves)

    def _choose(self, position: Position, thinks: bool, random: Random) -> Move:
        moves = position.discards()[:1] or gap_moves(position) or [DEAL]
        if len(moves) == 1:
            return moves[0]
        random.shuffle(moves)
        likings = self.habits.likings if thinks else ()
        return max(moves, key=lambda move: [liking(position, move) for liking in likings])


def _clearing_then(*likings: Callable[[Position, Move], float]) -> Habits:
    return Habits((clears, *likings))


_WAYS = (
    SENSIBLE,
    _clearing_then(hard_to_beat),
    _clearing_then(is_ace, uncovers_high_card),
    _clearing_then(from_short_pile, rank),
    _clearing_then(is_ace, from_tall_pile),
)
# Five ways to play competently, never slipping, and the same five slipping one round in ten.
CAREFUL = tuple(Person(habits) for habits in _WAYS)
ORDINARY = tuple(Person(habits, lapses=0.1) for habits in _WAYS)
HASTY = tuple(Person(habits, lapses=0.5) for habits in _WAYS)
RULE_OF_THUMB = CAREFUL[0]

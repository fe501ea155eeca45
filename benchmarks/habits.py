"""Players with simple habits, in plain Python on the engine. They share no code with the solver."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from games.engine import DEAL, Card, Deck, Log, Move, Position, Rules, Status
from games.engine.cards import ACE

KING = ACE - 1

Liking = Callable[[Position, Move], float]
Accepts = Callable[[Position, Move], bool]


def _always(position: Position, move: Move) -> bool:
    return True


class Habits(NamedTuple):
    """A player made of habits. With none, it takes every discard and fills gaps at random."""

    # These score each move to a gap. A later liking breaks the ties of an earlier one.
    likings: tuple[Liking, ...] = ()
    # Whether to make a discard or a move at all while there is still a deal to come.
    accepts: Accepts = _always

    def play(self, deck: Deck, rules: Rules, random: Random) -> tuple[int, Log]:
        position, moves = Position.opening(deck, rules), []
        while position.status is Status.PLAYING:
            moves.append(self._choose(position, random))
            position = position.play(moves[-1])
        return position.cleared, tuple(moves)

    def _choose(self, position: Position, random: Random) -> Move:
        for move in position.discards():
            if not position.stock or self.accepts(position, move):
                return move
        moves = [m for m in gap_moves(position) if not position.stock or self.accepts(position, m)]
        if not moves:
            return DEAL
        random.shuffle(moves)
        return max(moves, key=lambda move: [liking(position, move) for liking in self.likings])


def gap_moves(position: Position) -> list[Move]:
    gaps = [number for number, pile in enumerate(position.piles) if not pile]
    tall = [number for number, pile in enumerate(position.piles) if len(pile) > 1]
    return [Move.to_gap(source, gap) for source in tall for gap in gaps[:1]]


def top_card(position: Position, move: Move) -> Card:
    return position.piles[move.source][-1]


def unseen_higher(position: Position, card: Card) -> int:
    return sum(other.suit == card.suit and other.rank > card.rank for other in position.stock)


def unseen_lower(position: Position, card: Card) -> int:
    return sum(other.suit == card.suit and other.rank < card.rank for other in position.stock)


def is_ace(position: Position, move: Move) -> bool:
    return top_card(position, move).is_ace


def is_king(position: Position, move: Move) -> bool:
    return top_card(position, move).rank == KING


def rank(position: Position, move: Move) -> int:
    return top_card(position, move).rank


def hard_to_beat(position: Position, move: Move) -> int:
    return -unseen_higher(position, top_card(position, move))


def clears(position: Position, move: Move) -> int:
    """The most cards cleared by the end of the round, if it goes on with this move."""
    position = position.play(move)
    if position.status is Status.WON:
        return position.cleared
    follow_ups = position.discards()[:1] or gap_moves(position)
    return max((clears(position, follow_up) for follow_up in follow_ups), default=position.cleared)


CARELESS = Habits()
SENSIBLE = Habits((clears, is_ace, rank))

from collections.abc import Sequence
from typing import Literal, NamedTuple

from games.engine.cards import Deck

PILES = range(4)
LAST_ROUND = 12


class Move(NamedTuple):
    """A deal, a discard or a move to a gap. Piles count from 0 here and from 1 in notation.

    >>> str(DEAL), str(Move.discard(1)), str(Move.to_gap(0, 2))
    ('d', 'x2', 'm13')
    """

    kind: Literal["d", "x", "m"]
    source: int = 0
    target: int = 0

    @classmethod
    def discard(cls, pile: int) -> "Move":
        return cls("x", pile)

    @classmethod
    def to_gap(cls, source: int, target: int) -> "Move":
        return cls("m", source, target)

    def __str__(self) -> str:
        return TOKEN_OF_MOVE[self]


Log = tuple[Move, ...]

DEAL = Move("d")

TOKEN_OF_MOVE = {
    **{Move.discard(pile): f"x{pile + 1}" for pile in PILES},
    **{Move.to_gap(a, b): f"m{a + 1}{b + 1}" for a in PILES for b in PILES},
    DEAL: "d",
}


def through_last_deal(moves: Log) -> Log:
    """Return a log through its last deal, which is the part that cannot be undone."""
    end = len(moves)
    while end and moves[end - 1] != DEAL:
        end -= 1
    return moves[:end]


def cards_dealt(deck: Deck, moves: Sequence[Move]) -> Deck:
    """Return the cards that a log turns up, the opening included."""
    return deck[: len(PILES) * (1 + moves.count(DEAL))]


def before_round(moves: Log, round_number: int) -> Log:
    """Return a log through the deal that begins a round, or all of it if it stops before then.

    >>> before_round((Move.discard(0), DEAL, Move.discard(1), DEAL), 1) == (Move.discard(0), DEAL)
    True
    """
    starts = [0, *(index + 1 for index, move in enumerate(moves) if move == DEAL)]
    return moves[: starts[round_number]] if round_number < len(starts) else moves


def rounds_of(moves: Sequence[Move]) -> list[Log]:
    """Split a log into the moves of each round that it reaches, leaving out the deals."""
    rounds: list[Log] = [()]
    for move in moves:
        if move == DEAL:
            rounds.append(())
        else:
            rounds[-1] += (move,)
    return rounds

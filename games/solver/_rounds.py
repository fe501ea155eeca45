"""A game as its rounds, and the tables that they leave."""

from functools import reduce
from itertools import permutations
from typing import NamedTuple

from games.engine import DEAL, PILES, Deck, Log, Position, Rules, replay, rounds_of
from games.engine.position import Pile


class Round(NamedTuple):
    """The position just after a deal or at the opening, and what was played before the next."""

    start: Position
    moves: Log
    end: Position


def after(position: Position, moves: Log) -> Position:
    return reduce(Position.play, moves, position)


def split_game(deck: Deck, moves: Log, rules: Rules) -> list[Round]:
    rounds: list[Round] = []
    for played in rounds_of(replay(deck, moves, rules).moves):
        start = rounds[-1].end.play(DEAL) if rounds else Position.opening(deck, rules)
        rounds.append(Round(start, played, after(start, played)))
    return rounds


def sorted_piles(position: Position) -> tuple[Pile, ...]:
    """Against an unknown stock, the places of the piles make no difference."""
    return tuple(sorted(position.piles))


def aligned(position: Position, model: Position) -> Position:
    """`position` with its piles in the order that is most like `model`'s.

    The same stock then falls alike on both, which takes most of the noise out of comparing them.
    """
    piles = sorted_piles(position)
    likeness = [[_likeness(pile, other) for pile in piles] for other in model.piles]
    order = max(permutations(PILES), key=lambda order: sum(likeness[n][order[n]] for n in PILES))
    return position._replace(piles=tuple(piles[index] for index in order))


def _likeness(pile: Pile, other: Pile) -> int:
    return len(set(pile) & set(other)) + (pile[-1:] == other[-1:])

"""Splits a game into rounds, and compares the tables that rounds leave."""

from functools import reduce
from itertools import permutations
from typing import NamedTuple

from games.engine import DEAL, PILES, Deck, Log, Position, Rules, replay, rounds_of
from games.engine.position import Pile


class Round(NamedTuple):
    """The play between two deals: its first position, its moves and its last position."""

    start: Position
    moves: Log
    end: Position


def after(position: Position, moves: Log) -> Position:
    return reduce(Position.play, moves, position)


def best_last_round(start: Position) -> tuple[int, Log]:
    """Return the best score from a position with no stock, and the moves that reach it."""
    best, seen, pending = (start.cleared, Log()), set(), [(start, Log())]
    while pending:
        position, moves = pending.pop()
        if (table := sorted_piles(position)) in seen:
            continue
        seen.add(table)
        if position.cleared > best[0]:
            best = position.cleared, moves
        # With no deal to come, taking a discard at once can never do harm.
        options = position.discards()[:1] or position.legal_moves()
        pending += [(position.play(move), (*moves, move)) for move in options]
    return best


def split_game(deck: Deck, moves: Log, rules: Rules) -> list[Round]:
    rounds: list[Round] = []
    for played in rounds_of(replay(deck, moves, rules).moves):
        start = rounds[-1].end.play(DEAL) if rounds else Position.opening(deck, rules)
        rounds.append(Round(start, played, after(start, played)))
    return rounds


def sorted_piles(position: Position) -> tuple[Pile, ...]:
    """Return the piles in a fixed order. With the stock unseen, their places do not matter."""
    return tuple(sorted(position.piles))


def aligned(position: Position, model: Position) -> Position:
    """Return `position` with its piles in the order that is most like `model`'s.

    The same stock then falls alike on both, which takes most of the noise out of comparing them.
    """
    piles = sorted_piles(position)
    likeness = [[_likeness(pile, other) for pile in piles] for other in model.piles]
    order = max(permutations(PILES), key=lambda order: sum(likeness[n][order[n]] for n in PILES))
    return position._replace(piles=tuple(piles[index] for index in order))


def _likeness(pile: Pile, other: Pile) -> int:
    return len(set(pile) & set(other)) + (pile[-1:] == other[-1:])

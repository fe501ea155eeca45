"""Finds the position in which two plays of a round part, so that both can be drawn on it."""

from contextlib import suppress
from typing import NamedTuple

from games.engine import Card, IllegalMove, Log, Move, Position


class Step(NamedTuple):
    """A move, and the card that it discards or puts in a gap."""

    move: Move
    card: Card


class Fork(NamedTuple):
    """The position after all that two plays have in common, and the rest of each."""

    position: Position
    own: list[Step]
    other: list[Step]


def find_fork(start: Position, own: Log, other: Log, *, gaps_differ: bool = False) -> Fork:
    """Make the moves that both plays make, in whatever order, for as long as that changes neither.

    A card that the plays put in different gaps is a move of both, unless `gaps_differ`.
    """
    fork = Fork(start, _steps(start, own), _steps(start, other))
    while later := _after_a_shared_step(fork, gaps_differ):
        fork = later
    return fork


def _steps(start: Position, moves: Log) -> list[Step]:
    """List a play's steps, without any that only led back to an earlier position."""
    routes: dict[Position, list[Step]] = {start: []}
    position = start
    for move in moves:
        route = [*routes[position], Step(move, position.piles[move.source][-1])]
        routes.setdefault(position := position.play(move), route)
    return routes[position]


def _after_a_shared_step(fork: Fork, gaps_differ: bool) -> Fork | None:
    position, own, other = fork
    for step in own:
        if position.piles[step.move.source][-1:] != (step.card,):
            continue
        with suppress(IllegalMove, ValueError):
            later = position.play(step.move)
            return Fork(
                later,
                _rest(position, own, step, gaps_differ=True),
                _rest(position, other, step, gaps_differ=gaps_differ),
            )
    return None


def _rest(position: Position, steps: list[Step], first: Step, *, gaps_differ: bool) -> list[Step]:
    """Return the steps that finish a play if `first` is made first.

    Raises `ValueError` or `IllegalMove` if the play has no such step, or would end otherwise.
    """
    index = [(each.move.kind, each.card) for each in steps].index((first.move.kind, first.card))
    end, _ = _follow(position, steps)
    new_end, made = _follow(position, [first, *steps[:index], *steps[index + 1 :]])
    if end.piles != new_end.piles and (gaps_differ or sorted(end.piles) != sorted(new_end.piles)):
        raise ValueError("The order of the steps matters.")
    return made[1:]


def _follow(position: Position, steps: list[Step]) -> tuple[Position, list[Step]]:
    """Make each step wherever its card now lies. A card whose gap is taken goes to another."""
    made = []
    for move, card in steps:
        source = [pile[-1:] for pile in position.piles].index((card,))
        is_taken = move.kind == "m" and position.piles[move.target]
        target = position.piles.index(()) if is_taken else move.target
        made.append(Step(Move(move.kind, source, target), card))
        position = position.play(made[-1].move)
    return position, made

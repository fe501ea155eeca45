"""A game as its rounds."""

from functools import reduce
from typing import NamedTuple

from games.engine import DEAL, Deck, Log, Position, Rules, replay, rounds_of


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

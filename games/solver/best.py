"""Finds the best score from a position, with all cards known."""

import math
import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from games.engine import PACK, WINNING_SCORE, Deck, Log, Position, Rules
from games.solver._search import Search, search_quickly

__all__ = ["DEFAULT_SECONDS", "Solution", "solve", "solve_decks"]

DEFAULT_SECONDS = 2.0
_DECKS_PER_BATCH = 64


class Solution(NamedTuple):
    """A line of `moves` that ends with `score` cards cleared. If `proven`, none does better."""

    score: int
    proven: bool
    moves: Log


def solve(
    position: Position, *, seconds: float | None = DEFAULT_SECONDS, nodes: int | None = None
) -> Solution:
    """Return the best line found within both budgets. A budget of None is no limit.

    A node is one way to end a round. With `seconds=None`, the answer is the same on any machine.
    """
    search = Search(
        position,
        seconds=math.inf if seconds is None else seconds,
        nodes=sys.maxsize if nodes is None else nodes,
    )
    # Taking every discard is far quicker to search, and finds most wins and a good score to beat.
    proven = search.run(hold_back=False)
    if proven and _holding_back_could_help(position.rules, search.cards_left):
        proven = search.run(hold_back=True)
    return Solution(len(PACK) - search.cards_left, proven, search.moves)


def solve_decks(
    decks: Iterable[Deck], rules: Rules, *, seconds: float | None = DEFAULT_SECONDS
) -> Iterator[Solution]:
    """Yield what `solve` gives for each deck's opening, but faster."""
    remaining = iter(decks)
    while batch := list(islice(remaining, _DECKS_PER_BATCH)):
        for deck, result in zip(batch, search_quickly(batch, rules), strict=True):
            if result and not _holding_back_could_help(rules, result[0]):
                yield Solution(len(PACK) - result[0], True, result[1])
            else:
                yield solve(Position.opening(deck, rules), seconds=seconds)


def _holding_back_could_help(rules: Rules, cards_left: int) -> bool:
    return rules.may_deal_over_discard and len(PACK) - cards_left < WINNING_SCORE

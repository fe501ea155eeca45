"""The best score from a position, with all cards known."""

import math
import sys
from typing import NamedTuple

from games.engine import PACK, WINNING_SCORE, Log, Position
from games.solver._search import Search

__all__ = ["DEFAULT_SECONDS", "Solution", "solve"]

DEFAULT_SECONDS = 2.0


class Solution(NamedTuple):
    """`moves` bring the cards cleared to `score`. When `proven`, no moves can do better."""

    score: int
    proven: bool
    moves: Log


def solve(
    position: Position, *, seconds: float | None = DEFAULT_SECONDS, nodes: int | None = None
) -> Solution:
    """The best line found within both budgets, of which None means no limit.

    A node is one way to end a round. With `seconds=None`, the answer is the same on any machine.
    """
    search = Search(
        position,
        seconds=math.inf if seconds is None else seconds,
        nodes=sys.maxsize if nodes is None else nodes,
    )
    # Taking every discard is far quicker to search, and finds most wins and a good score to beat.
    proven = search.run(hold_back=False)
    score = len(PACK) - search.cards_left
    if proven and position.rules.may_deal_over_discard and score < WINNING_SCORE:
        proven = search.run(hold_back=True)
    return Solution(len(PACK) - search.cards_left, proven, search.moves)

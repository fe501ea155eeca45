"""The last deal, played exactly: its four cards are known, and only their order is not."""

from itertools import permutations

import numpy as np

from games.solver._kernels.compiling import Ints, helper
from games.solver._kernels.steps import list_steps, table_at
from games.solver._kernels.table import (
    LAST_ROW,
    ONLY_ACES,
    Table,
    after_deal,
    beaten_piles,
    card_count,
    card_in,
    gaps_in,
    leftmost,
    without_top,
)

ORDERS = np.array(list(permutations(range(4))))
# A win counts as this many cards more than it scores.
WIN_BONUS = 10


@helper
def _fewest_left(layout: Ints, table: Table, steps: Ints) -> int:
    piles = beaten_piles(table)
    while piles:
        table = without_top(layout, table, leftmost(piles))
        piles = beaten_piles(table)
    fewest = card_count(table)
    if gaps_in(table):
        for step in range(list_steps(layout, table, False, steps)):
            fewest = min(fewest, card_count(table_at(steps, step)))
    return fewest


@helper
def worth_before_last_deal(layout: Ints, table: Table, steps: Ints) -> float:
    """The mean outcome over all 24 orders, so that the true order plays no part."""
    dealt = after_deal(layout, table, LAST_ROW)
    total = 0
    for order in range(len(ORDERS)):
        # Nothing will cover these cards, so they are read from `tops` and never from the layout.
        tops = 0
        for pile in range(4):
            tops |= card_in(dealt.tops, ORDERS[order, pile]) << 8 * pile
        left = _fewest_left(layout, Table(dealt.slots, dealt.bases, tops), steps)
        total += WIN_BONUS * (left == ONLY_ACES) - left
    return total / len(ORDERS)

"""The last deal, played exactly: its four cards are known, and only their order is not."""

from itertools import permutations

import numpy as np

from games.solver._kernels.compiling import Ints, Records, helper
from games.solver._kernels.steps import can_take, start_round, take_blind_step
from games.solver._kernels.table import (
    LAST_ROW,
    ONLY_ACES,
    Table,
    after_deal,
    card_count,
    card_in,
)

ORDERS = np.array(list(permutations(range(4))))
# A win counts as this many cards more than it scores.
WIN_BONUS = 10


@helper
def _fewest_left(layout: Ints, table: Table, steps: Records) -> int:
    fewest, step, end = card_count(table), 0, start_round(steps, table)
    while can_take(steps, step, end):
        table, end = take_blind_step(layout, steps, step, end, False)
        fewest, step = min(fewest, card_count(table)), step + 1
    return fewest


@helper
def worth_before_last_deal(layout: Ints, table: Table, steps: Records) -> float:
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

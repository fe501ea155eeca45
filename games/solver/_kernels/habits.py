"""Players that follow habits, as people do, and never weigh the unseen cards.

All of them take every discard and fill every gap. They differ in the card that they move.
"""

import math
from typing import NamedTuple

from games.solver._kernels.compiling import Ints, Records, helper, kernel
from games.solver._kernels.evaluation import fewest_left
from games.solver._kernels.rng import fraction
from games.solver._kernels.table import (
    ACE,
    LAST_ROW,
    RANK_BITS,
    PackedTable,
    SlotSet,
    after_deal,
    after_move,
    beaten_piles,
    card_count,
    card_in,
    gaps_in,
    lay_stock,
    leftmost,
    tall_piles,
    without_top,
)

# A random amount up to this is added to each move's worth. It is too small to do more than
# break a tie.
TIE_BREAK = 1e-6


class Habits(NamedTuple):
    """How a player chooses the card to move to a gap. Worths are in cards cleared this round."""

    # The share of rounds in which the player thinks. In the others, it moves any card.
    attention: float
    # What it adds to a move's worth for each rank of the card moved, and for moving an ace.
    rank_worth: float
    ace_worth: float


@helper
def _pile_to_move_from(
    layout: Ints, table: PackedTable, habits: Habits, thinks: bool, stream: Ints, steps: Records
) -> int:
    sources, gap = tall_piles(table), leftmost(gaps_in(table))
    best, best_worth = leftmost(sources), -math.inf
    if not sources & (sources - 1):
        return best
    while sources:
        source = leftmost(sources)
        sources &= sources - 1
        worth = TIE_BREAK * fraction(stream)
        if thinks:
            rank = card_in(table.tops, source) & RANK_BITS
            worth += habits.rank_worth * rank + habits.ace_worth * (rank == ACE)
            worth -= fewest_left(layout, after_move(layout, table, source, gap), steps)
        if worth > best_worth:
            best, best_worth = source, worth
    return best


@helper
def _play_round(
    layout: Ints, table: PackedTable, habits: Habits, thinks: bool, stream: Ints, steps: Records
) -> PackedTable:
    while True:
        beaten, gaps = beaten_piles(table), gaps_in(table)
        if beaten:
            table = without_top(layout, table, leftmost(beaten))
        elif gaps and tall_piles(table):
            source = _pile_to_move_from(layout, table, habits, thinks, stream, steps)
            table = after_move(layout, table, source, leftmost(gaps))
        else:
            return table


@kernel
def deal_and_play_by_habit(
    layout: Ints,
    slots: SlotSet,
    row: int,
    stocks: Ints,
    habits: Habits,
    stream: Ints,
    steps: Records,
    left: Ints,
) -> None:
    """Deal each stock onto the table, play to the end, and write the cards left to `left`."""
    for game in range(len(stocks)):
        lay_stock(layout, row, stocks[game])
        table = PackedTable(slots, 0, 0)
        for next_row in range(row + 1, LAST_ROW + 1):
            table, thinks = after_deal(layout, table, next_row), fraction(stream) < habits.attention
            table = _play_round(layout, table, habits, thinks, stream, steps)
        left[game] = card_count(table)

"""How promising a table looks before a deal, judged from it and from the unseen cards."""

from itertools import permutations

import numpy as np

from games.solver._kernels.compiling import (
    Floats,
    Ints,
    Records,
    count_bits,
    helper,
    trailing_zeros,
)
from games.solver._kernels.steps import can_take, start_round, take_blind_step
from games.solver._kernels.table import (
    ACE,
    LAST_ROW,
    ONLY_ACES,
    RANK_BITS,
    CardSet,
    PackedTable,
    after_deal,
    card_count,
    card_in,
    higher_than,
    lower_than,
    rows_of,
)

# The items of `weights`, which `games.solver._players.Weights` describes.
GAP, HIGHER_UNSEEN, MOVABLE, LOWER_UNSEEN, UNCOVERING, BLOCKER, BLOCKING_ACE, OVER_LOWER = range(8)
ORDERS = np.array(list(permutations(range(4))))


@helper
def _pile_worth(
    layout: Ints, table: PackedTable, pile: int, unseen: CardSet, weights: Floats
) -> float:
    """Return what a pile is worth, working from its bottom card up.

    A card is worth the unseen cards that it can beat. By its chance of leaving the pile, it is
    also worth what lies beneath it. By its chance of staying, it costs for blocking those cards.
    """
    worth, cost, beneath = weights[GAP], 0.0, 0
    card, rows = card_in(table.bases, pile), rows_of(table.slots, pile)
    while card or rows:
        if not card:
            card = layout[(16 * pile + trailing_zeros(rows)) & 63]
            rows &= rows - 1
        covers, is_ace = beneath != 0, (card & RANK_BITS) == ACE
        odds = weights[HIGHER_UNSEEN] * count_bits(unseen & higher_than(card))
        stays = 1 / (1 + odds + weights[MOVABLE] * covers)
        use = weights[LOWER_UNSEEN] * count_bits(unseen & lower_than(card))
        worth = use + (1 - stays) * (weights[UNCOVERING] + worth)
        cost += covers * (weights[BLOCKER] * stays + weights[BLOCKING_ACE] * is_ace)
        cost -= weights[OVER_LOWER] * count_bits(beneath & lower_than(card))
        beneath |= 1 << card
        card = 0
    return float(worth - cost)


@helper
def evaluate(layout: Ints, table: PackedTable, unseen: CardSet, weights: Floats) -> float:
    """Return how promising a table is. One card fewer on the table adds 1."""
    worth = -1.0 * card_count(table)
    for pile in range(4):
        worth += _pile_worth(layout, table, pile, unseen, weights)
    return worth


@helper
def fewest_left(layout: Ints, table: PackedTable, steps: Records) -> int:
    """Return the fewest cards that any play of this round leaves on the table."""
    fewest, step, end = card_count(table), 0, start_round(steps, table)
    while can_take(steps, step, end):
        table, end = take_blind_step(layout, steps, step, end, False)
        fewest, step = min(fewest, card_count(table)), step + 1
    return fewest


@helper
def evaluate_before_last_deal(
    layout: Ints, table: PackedTable, win_bonus: int, steps: Records
) -> float:
    """Return the mean outcome over all 24 orders of the last four cards.

    An outcome is minus the cards left, plus `win_bonus` for a win. The true order plays no part.
    """
    dealt = after_deal(layout, table, LAST_ROW)
    total = 0
    for order in range(len(ORDERS)):
        # Nothing will cover these cards, so they are read from `tops` and never from the layout.
        tops = 0
        for pile in range(4):
            tops |= card_in(dealt.tops, ORDERS[order, pile]) << (8 * pile)
        left = fewest_left(layout, PackedTable(dealt.slots, dealt.bases, tops), steps)
        total += win_bonus * (left == ONLY_ACES) - left
    return total / len(ORDERS)

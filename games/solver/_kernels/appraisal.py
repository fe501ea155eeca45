"""How promising a table looks before a deal, judged from it and from the unseen cards."""

from games.solver._kernels.compiling import Floats, Ints, count_bits, helper, trailing_zeros
from games.solver._kernels.table import (
    ACE,
    Table,
    card_count,
    card_in,
    higher_than,
    lower_than,
    rows_of,
)

# The items of `weights`, which `games.solver._players.Weights` describes.
GAP, HIGHER_UNSEEN, MOVABLE, LOWER_UNSEEN, UNCOVERING, BLOCKER, BLOCKING_ACE, OVER_LOWER = range(8)


@helper
def _pile_worth(layout: Ints, table: Table, pile: int, unseen: int, weights: Floats) -> float:
    """Work upwards: a card is worth its own use, and its chance to give way to what it covers."""
    prospect, burden, beneath = weights[GAP], 0.0, 0
    card, rows = card_in(table.bases, pile), rows_of(table.slots, pile)
    while card or rows:
        if not card:
            card = layout[16 * pile + trailing_zeros(rows) & 63]
            rows &= rows - 1
        covers = beneath != 0
        odds = weights[HIGHER_UNSEEN] * count_bits(unseen & higher_than(card))
        stays = 1 / (1 + odds + weights[MOVABLE] * covers)
        use = weights[LOWER_UNSEEN] * count_bits(unseen & lower_than(card))
        prospect = use + (1 - stays) * (weights[UNCOVERING] + prospect)
        burden += covers * (weights[BLOCKER] * stays + weights[BLOCKING_ACE] * (card & 15 == ACE))
        burden -= weights[OVER_LOWER] * count_bits(beneath & lower_than(card))
        beneath |= 1 << card
        card = 0
    return float(prospect - burden)


@helper
def appraise(layout: Ints, table: Table, unseen: int, weights: Floats) -> float:
    """Higher is better, and one card fewer on the table is worth 1."""
    worth = -1.0 * card_count(table)
    for pile in range(4):
        worth += _pile_worth(layout, table, pile, unseen, weights)
    return worth

"""The careless player, which takes every discard and fills gaps at random."""

from games.solver._kernels.compiling import Ints, count_bits, helper, kernel
from games.solver._kernels.rng import below
from games.solver._kernels.table import (
    LAST_ROW,
    PackedTable,
    PileSet,
    SlotSet,
    after_deal,
    after_move,
    beaten_piles,
    card_count,
    gaps_in,
    leftmost,
    table_of,
    tall_piles,
    without_top,
)


@helper
def _any_of(piles: PileSet, stream: Ints) -> int:
    for _ in range(below(stream, count_bits(piles))):
        piles &= piles - 1
    return leftmost(piles)


@helper
def _play_round(layout: Ints, table: PackedTable, stream: Ints) -> PackedTable:
    while True:
        beaten, gaps, sources = beaten_piles(table), gaps_in(table), tall_piles(table)
        if beaten:
            table = without_top(layout, table, leftmost(beaten))
        elif gaps and sources:
            table = after_move(layout, table, _any_of(sources, stream), _any_of(gaps, stream))
        else:
            return table


@kernel
def play_carelessly(layout: Ints, slots: SlotSet, row: int, stream: Ints, left: Ints) -> None:
    """Play one game for each item of `left`, and write the cards that it leaves there."""
    for game in range(len(left)):
        table = _play_round(layout, table_of(layout, slots), stream)
        for next_row in range(row + 1, LAST_ROW + 1):
            table = _play_round(layout, after_deal(layout, table, next_row), stream)
        left[game] = card_count(table)

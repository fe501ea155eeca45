"""The blind player: in each round, the best-looking of all the ways to play it."""

from typing import NamedTuple

from games.solver._kernels.appraisal import appraise
from games.solver._kernels.chance import fraction
from games.solver._kernels.compiling import Floats, Ints, helper, kernel
from games.solver._kernels.last_deal import worth_before_last_deal
from games.solver._kernels.steps import DEAL, list_steps, table_at, unsettled_piles, write_moves
from games.solver._kernels.table import (
    LAST_ROW,
    ONLY_ACES,
    Table,
    after_deal,
    card_count,
    gaps_in,
    slot_of,
    table_of,
)


class Mind(NamedTuple):
    """How one player judges, and the memory that it thinks in."""

    # A row of appraisal weights for each row of the layout.
    weights: Floats
    # Up to this many cards are added at random to the worth of each option.
    noise: float
    may_hold_back: bool
    stream: Ints
    steps: Ints
    last_deal_steps: Ints


@helper
def _unseen_after(layout: Ints, row: int) -> int:
    """The stock as a set: the only form in which a choice depends on it."""
    unseen = 0
    for place in range(4 * row, 4 * LAST_ROW):
        unseen |= 1 << layout[slot_of(place) & 63]
    return unseen


@helper
def _worth(layout: Ints, table: Table, row: int, unseen: int, mind: Mind) -> float:
    if row == LAST_ROW:
        # A game that is not won ends only when its gaps are filled.
        left = card_count(table)
        return -left - 0.5 * (left > ONLY_ACES and gaps_in(table) != 0)
    error = mind.noise * fraction(mind.stream)
    if row == LAST_ROW - 1:
        return worth_before_last_deal(layout, table, mind.last_deal_steps) + error
    return appraise(layout, table, unseen, mind.weights[row]) + error


@helper
def _choose(layout: Ints, table: Table, row: int, mind: Mind) -> int:
    """The step that ends this round. Of equals, the one with the shortest path."""
    # Holding back pays only when its effect is counted exactly.
    end = list_steps(layout, table, mind.may_hold_back and row == LAST_ROW - 1, mind.steps)
    best, best_worth, unseen = -1, 0.0, 0
    for step in range(end):
        if unsettled_piles(mind.steps, step):
            continue
        if best < 0:
            if step == end - 1:
                return step
            unseen = _unseen_after(layout, row)
        worth = _worth(layout, table_at(mind.steps, step), row, unseen, mind)
        if best < 0 or worth > best_worth:
            best, best_worth = step, worth
    return best


@helper
def _play_rounds(
    layout: Ints, table: Table, row: int, through_row: int, mind: Mind, line: Ints
) -> tuple[int, int]:
    """Play the rounds from `row` through `through_row`: the cards left, and the line's length.

    The moves are written only if `line` is not empty.
    """
    length = 0
    while True:
        step = _choose(layout, table, row, mind)
        table = table_at(mind.steps, step)
        if len(line):
            length = write_moves(mind.steps, step, line, length)
        if row == through_row:
            return card_count(table), length
        row += 1
        table = after_deal(layout, table, row)
        if len(line):
            line[length] = DEAL
            length += 1


@kernel
def play(
    layout: Ints, slots: int, row: int, through_row: int, mind: Mind, line: Ints
) -> tuple[int, int]:
    return _play_rounds(layout, table_of(layout, slots), row, through_row, mind, line)


@kernel
def deal_and_play(layout: Ints, slots: int, row: int, stocks: Ints, mind: Mind, left: Ints) -> None:
    """For each stock, deal it onto the table and play to the end. Overwrites the layout's stock."""
    table = Table(slots, 0, 0)
    for game in range(len(stocks)):
        for place in range(stocks.shape[1]):
            layout[slot_of(4 * row + place)] = stocks[game, place]
        dealt = after_deal(layout, table, row + 1)
        left[game] = _play_rounds(layout, dealt, row + 1, LAST_ROW, mind, left[:0])[0]

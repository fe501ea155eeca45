"""The blind player, which lists the ways to play each round and takes the one that looks best."""

import math
from typing import NamedTuple

from games.solver._kernels.compiling import Floats, Ints, Records, helper, kernel
from games.solver._kernels.evaluation import evaluate, evaluate_before_last_deal
from games.solver._kernels.rng import fraction
from games.solver._kernels.steps import DEAL, can_take, start_round, take_blind_step, write_moves
from games.solver._kernels.table import (
    LAST_ROW,
    ONLY_ACES,
    CardSet,
    PackedTable,
    SlotSet,
    after_deal,
    card_count,
    gaps_in,
    lay_stock,
    slot_of,
    table_of,
)


class Player(NamedTuple):
    """One player's settings and working memory."""

    # A row of evaluation weights for each row of the layout.
    weights: Floats
    # Before the last deal, a win counts as this many cards more than it scores.
    win_bonus: int
    # Up to this many cards are added at random to the worth of each option.
    noise: float
    may_hold_back: bool
    stream: Ints
    steps: Records
    last_deal_steps: Records


@helper
def _unseen_after(layout: Ints, row: int) -> CardSet:
    """Return the stock as a set. The player never reads the stock in any other way."""
    unseen = 0
    for place in range(4 * row, 4 * LAST_ROW):
        unseen |= 1 << layout[slot_of(place) & 63]
    return unseen


@helper
def _worth(layout: Ints, table: PackedTable, row: int, unseen: CardSet, player: Player) -> float:
    if row == LAST_ROW:
        # A lost game is not over while it has a gap, so of equal scores prefer one with none.
        left = card_count(table)
        return -left - 0.5 * (left > ONLY_ACES and gaps_in(table) != 0)
    error = player.noise * fraction(player.stream)
    if row == LAST_ROW - 1:
        return error + evaluate_before_last_deal(
            layout, table, player.win_bonus, player.last_deal_steps
        )
    return evaluate(layout, table, unseen, player.weights[row]) + error


@helper
def _choose(layout: Ints, table: PackedTable, row: int, player: Player) -> tuple[int, PackedTable]:
    """Return the step with which the player ends this round, and the table that it leaves.

    Of steps that are worth the same, the one that takes the fewest choices wins.
    """
    # Holding a discard back pays only before the last deal, where its effect is counted exactly.
    hold_back = player.may_hold_back and row == LAST_ROW - 1
    best, best_table, best_worth, unseen = 0, table, -math.inf, 0
    step, end = 0, start_round(player.steps, table)
    while can_take(player.steps, step, end):
        table, end = take_blind_step(layout, player.steps, step, end, hold_back)
        if end == 1:
            return step, table
        unseen = unseen or _unseen_after(layout, row)
        worth = _worth(layout, table, row, unseen, player)
        if worth > best_worth:
            best, best_table, best_worth = step, table, worth
        step += 1
    return best, best_table


@helper
def _play_rounds(
    layout: Ints, table: PackedTable, row: int, through_row: int, player: Player, line: Ints
) -> tuple[int, int]:
    """Play the rounds from `row` through `through_row`, and write their moves to `line`.

    Return the number of cards left and the number of moves. An empty `line` gets no moves.
    """
    length = 0
    while True:
        step, table = _choose(layout, table, row, player)
        if len(line):
            length = write_moves(layout, player.steps, step, card_count(table), line, length)
        if row == through_row:
            return card_count(table), length
        row += 1
        table = after_deal(layout, table, row)
        if len(line):
            line[length] = DEAL
            length += 1


@kernel
def play(
    layout: Ints, slots: SlotSet, row: int, through_row: int, player: Player, line: Ints
) -> tuple[int, int]:
    return _play_rounds(layout, table_of(layout, slots), row, through_row, player, line)


@kernel
def deal_and_play(
    layout: Ints, slots: SlotSet, row: int, stocks: Ints, player: Player, left: Ints
) -> None:
    """Deal each stock onto the table, play to the end, and write the cards left to `left`."""
    table = PackedTable(slots, 0, 0)
    for game in range(len(stocks)):
        lay_stock(layout, row, stocks[game])
        dealt = after_deal(layout, table, row + 1)
        left[game] = _play_rounds(layout, dealt, row + 1, LAST_ROW, player, left[:0])[0]

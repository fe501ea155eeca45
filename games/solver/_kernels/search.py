"""The exact search: depth first from deal to deal, breadth first within a round.

All of its state is in arrays, so it can pause for the clock or for more room, and then go on.
"""

from games.solver._kernels import memo
from games.solver._kernels.compiling import Ints, helper, kernel
from games.solver._kernels.steps import (
    DEAL,
    MOST_CHILDREN,
    NO_MOVE,
    NO_PARENT,
    PARENT,
    add_step,
    fill_gaps,
    settle,
    table_at,
    unsettled_piles,
    write_moves,
)
from games.solver._kernels.table import (
    LANE,
    LAST_ROW,
    ONLY_ACES,
    ROW_ZERO,
    Table,
    after_deal,
    card_count,
    gaps_in,
    height_of,
    table_of,
)

# `rounds` has a row for each round on the current path: where its steps begin, the memo's leaf for
# its deal, the fewest cards that it can leave in the end, and the slots looked at to learn that.
FIRST, LEAF, FEWEST, LOOKED = range(4)
ROUND_COLUMNS = 4
# The items of `progress`. ROW is 0 once the search is complete.
ROW, STEP, END, NEXT_ENTRY, NODES, BEST_LEFT, BEST_LENGTH = range(7)
PROGRESS_ITEMS = 7
SPARE_STEPS = MOST_CHILDREN + 1
MORE_THAN_ANY = 53


@helper
def _in_view(table: Table) -> int:
    """The slots that decide the top cards: in each pile the top one, and all above it."""
    beneath = table.slots >> 1
    for reach in (1, 2, 4, 8):
        beneath |= beneath >> reach & ROW_ZERO * (LANE >> reach)
    return ~beneath


@helper
def _short_piles(table: Table) -> int:
    """All slots of the piles under two cards high: beside a gap, a deeper card would count."""
    slots = 0
    for pile in range(4):
        slots |= (height_of(table, pile) < 2) * LANE << 16 * pile
    return slots


@helper
def _open_round(rounds: Ints, row: int, first: int, leaf: int) -> None:
    rounds[row, FIRST], rounds[row, LEAF] = first, leaf
    rounds[row, FEWEST], rounds[row, LOOKED] = MORE_THAN_ANY, 0


@helper
def _note(rounds: Ints, row: int, left: int, looked: int) -> None:
    rounds[row, FEWEST] = min(rounds[row, FEWEST], left)
    rounds[row, LOOKED] |= looked


@helper
def _close_round(
    rounds: Ints, row: int, before: Table, entries: Ints, links: Ints, entry: int
) -> None:
    """File the result of a round under the table `before` its deal, and pass it back."""
    fewest, looked = rounds[row, FEWEST], rounds[row, LOOKED] & ROW_ZERO * ((1 << row) - 1)
    memo.write_entry(entries, entry, before, looked, fewest - card_count(before))
    memo.hang(entries, links, rounds[row, LEAF], entry, before)
    _note(rounds, row - 1, fewest, looked)


@kernel
def forget(rounds: Ints, links: Ints, progress: Ints) -> None:
    """Empty the memo. That is safe at any time, since it only saves work."""
    for row in range(len(rounds)):
        links[row], rounds[row, LEAF] = 0, row
    progress[NEXT_ENTRY] = memo.FIRST_ENTRY


@kernel
def begin(
    layout: Ints, slots: int, row: int, steps: Ints, rounds: Ints, links: Ints, progress: Ints
) -> None:
    """Set the search at its start, with an empty memo. The best line so far is kept."""
    forget(rounds, links, progress)
    _open_round(rounds, row, 0, 0)
    progress[END] = add_step(steps, 0, table_of(layout, slots), 0, NO_PARENT, NO_MOVE)
    progress[ROW], progress[STEP] = row, 0


@kernel
def advance(
    layout: Ints,
    hold_back: bool,
    move_lone_card: bool,
    node_limit: int,
    steps: Ints,
    rounds: Ints,
    entries: Ints,
    links: Ints,
    line: Ints,
    progress: Ints,
) -> None:
    """Search until the end, the node limit or a full array. A node is one way to end a round."""
    row, step, end, nodes = progress[ROW], progress[STEP], progress[END], progress[NODES]
    while nodes < node_limit and end + SPARE_STEPS <= len(steps):
        if step == end:
            if rounds[row, FIRST] == 0:
                row = 0
                break
            if progress[NEXT_ENTRY] == len(entries):
                break
            end = rounds[row, FIRST]
            step = steps[end, PARENT]
            _close_round(rounds, row, table_at(steps, step), entries, links, progress[NEXT_ENTRY])
            progress[NEXT_ENTRY] += 1
            row, step = row - 1, step + 1
            continue

        # With the stock gone, nothing is gained by holding back or by choosing a pile's place.
        more_deals = row < LAST_ROW
        piles = unsettled_piles(steps, step)
        if piles:
            end = settle(layout, steps, step, end, piles, hold_back and more_deals)
            step += 1
            continue

        nodes += 1
        table = table_at(steps, step)
        count = card_count(table)
        rounds[row, LOOKED] |= _in_view(table)
        if gaps_in(table):
            rounds[row, LOOKED] |= _short_piles(table)
            first, lone_cards = rounds[row, FIRST], move_lone_card and more_deals
            end = fill_gaps(layout, steps, step, first, end, more_deals, lone_cards)

        if not more_deals:
            _note(rounds, row, count, 0)
            if count < progress[BEST_LEFT]:
                progress[BEST_LEFT], progress[BEST_LENGTH] = (
                    count,
                    write_moves(steps, step, line, 0),
                )
            if count == ONLY_ACES:
                row = 0
                break
            step += 1
            continue

        leaf = memo.find_leaf(links, row + 1, table)
        entry = -links[leaf]
        if entry and memo.holds_for(entries, entry, table):
            left = count + entries[entry, memo.GROWTH]
            # An entry has no moves, so one that promises a new best is searched again for them.
            if left >= progress[BEST_LEFT]:
                _note(rounds, row, left, entries[entry, memo.LOOKED])
                step += 1
                continue
        row += 1
        _open_round(rounds, row, end, leaf)
        step, end = end, add_step(steps, end, after_deal(layout, table, row), 0, step, DEAL)
    progress[ROW], progress[STEP], progress[END], progress[NODES] = row, step, end, nodes

"""The ways to play one round, grown breadth first as rows of a `steps` array.

Within a round no top card is ever covered, so a beaten card stays beaten and the order of
discards cannot matter. Each beaten card is therefore settled at once, leftmost first: it goes,
or it is held back until the deal. Only then are gaps filled, or left empty.
"""

from games.solver._kernels.compiling import Ints, helper
from games.solver._kernels.table import (
    Table,
    after_move,
    beaten_piles,
    gaps_in,
    height_of,
    leftmost,
    only,
    without_top,
)

SLOTS, BASES, TOPS, HELD, PARENT, MOVE = range(6)
STEP_COLUMNS = 6
# One step adds at most this many: two cards into either of two gaps.
MOST_CHILDREN = 4

# A move is `kind + 4 * source + target`. Holding a card back is a step, but no move.
DISCARD, TO_GAP, DEAL, NO_MOVE = 0, 16, 32, -1
NO_PARENT = -1
# Paths are shortest ones: 12 deals, 48 discards, 52 moves off a pile, and a few shuffles for each.
LONGEST_LINE = 1024


@helper
def table_at(steps: Ints, step: int) -> Table:
    return Table(steps[step, SLOTS], steps[step, BASES], steps[step, TOPS])


@helper
def add_step(steps: Ints, end: int, table: Table, held: int, parent: int, move: int) -> int:
    steps[end, SLOTS], steps[end, BASES], steps[end, TOPS] = table
    steps[end, HELD], steps[end, PARENT], steps[end, MOVE] = held, parent, move
    return end + 1


@helper
def _is_new(steps: Ints, first: int, end: int, table: Table, held: int) -> bool:
    for step in range(first, end):
        same_cards = steps[step, SLOTS] == table.slots and steps[step, BASES] == table.bases
        if same_cards and steps[step, HELD] == held:
            return False
    return True


@helper
def unsettled_piles(steps: Ints, step: int) -> int:
    """Beaten piles that are not held back. A step without any can end the round."""
    held: int = steps[step, HELD]
    return beaten_piles(table_at(steps, step)) & ~held


@helper
def settle(layout: Ints, steps: Ints, step: int, end: int, piles: int, hold_back: bool) -> int:
    """Add the steps that settle the leftmost of `piles`, and return the new end of `steps`."""
    table, held, pile = table_at(steps, step), steps[step, HELD], leftmost(piles)
    end = add_step(steps, end, without_top(layout, table, pile), held, step, DISCARD + 4 * pile)
    if hold_back:
        end = add_step(steps, end, table, held | only(pile), step, NO_MOVE)
    return end


@helper
def fill_gaps(
    layout: Ints, steps: Ints, step: int, first: int, end: int, any_gap: bool, lone_cards: bool
) -> int:
    """Add the moves to a gap that are new to the round at `first`, and return the new end.

    Which gap a card takes, and where a pile's only card lies, matter only to a player who knows
    the cards to come. For any other, the leftmost gap stands for all.
    """
    table, held = table_at(steps, step), steps[step, HELD]
    gaps = gaps_in(table)
    while gaps:
        gap = leftmost(gaps)
        gaps = gaps & gaps - 1 if any_gap else 0
        for source in range(4):
            if height_of(table, source) < (1 if lone_cards else 2):
                continue
            moved = after_move(layout, table, source, gap)
            now_held = held ^ only(source) ^ only(gap) if held & only(source) else held
            if _is_new(steps, first, end, moved, now_held):
                end = add_step(steps, end, moved, now_held, step, TO_GAP + 4 * source + gap)
    return end


@helper
def write_moves(steps: Ints, last: int, line: Ints, start: int) -> int:
    """Write the moves that lead to step `last` into `line` from `start`, and return their end."""
    end, step = start, last
    while step != NO_PARENT:
        end += steps[step, MOVE] != NO_MOVE
        step = steps[step, PARENT]
    place, step = end, last
    while place > start:
        if steps[step, MOVE] != NO_MOVE:
            place -= 1
            line[place] = steps[step, MOVE]
        step = steps[step, PARENT]
    return end


@helper
def list_steps(layout: Ints, table: Table, hold_back: bool, steps: Ints) -> int:
    """Grow a round for a player to whom the piles are interchangeable. Returns the step count."""
    step, end = 0, add_step(steps, 0, table, 0, NO_PARENT, NO_MOVE)
    while step < end and end + MOST_CHILDREN <= len(steps):
        piles = unsettled_piles(steps, step)
        if piles:
            end = settle(layout, steps, step, end, piles, hold_back)
        else:
            end = fill_gaps(layout, steps, step, 0, end, False, False)
        step += 1
    return end

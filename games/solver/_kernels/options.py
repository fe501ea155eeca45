"""The different ways to play a round, for a player who cannot see the stock.

To such a player the piles are interchangeable. So only the leftmost gap is ever filled, and a
pile's only card is never moved.
"""

from games.solver._kernels.compiling import Ints, helper, trailing_zeros
from games.solver._kernels.table import (
    DISCARD,
    TO_GAP,
    after_move,
    height_of,
    survey,
    without_top,
)

# The columns of `steps`, which has a row for each table that the round can pass through.
SLOTS, BASES, HELD, PARENT, MOVE, ENDS_ROUND = range(6)
STEP_COLUMNS = 8
MAX_STEPS = 512
HOLD = -1


@helper
def _add(steps: Ints, count: int, table: tuple[int, int], held: int, parent: int, move: int) -> int:
    slots, bases = table
    if count == MAX_STEPS:
        return count
    steps[count, SLOTS], steps[count, BASES], steps[count, HELD] = slots, bases, held
    steps[count, PARENT], steps[count, MOVE] = parent, move
    return count + 1


@helper
def list_steps(layout: Ints, slots: int, bases: int, may_hold: bool, steps: Ints) -> int:
    count = _add(steps, 0, (slots, bases), 0, -1, HOLD)
    at = 0
    while at < count:
        slots, bases, held = steps[at, SLOTS], steps[at, BASES], steps[at, HELD]
        beaten, gaps = survey(layout, slots, bases)
        steps[at, ENDS_ROUND] = not beaten & ~held
        if beaten & ~held:
            pile = trailing_zeros(beaten & ~held)
            count = _add(
                steps, count, without_top(slots, bases, pile), held, at, DISCARD + 4 * pile
            )
        elif gaps:
            gap = trailing_zeros(gaps)
            for source in range(4):
                if height_of(slots, bases, source) > 1:
                    moved = after_move(layout, slots, bases, source, gap)
                    count = _add(steps, count, moved, held, at, TO_GAP + 4 * source + gap)
        at += 1
    return count


@helper
def write_moves(steps: Ints, step: int, line: Ints, length: int) -> int:
    """Add the moves that lead to `step` to `line`, and return its new length."""
    end, at = length, step
    while at:
        end += steps[at, MOVE] != HOLD
        at = steps[at, PARENT]
    place = end
    while step:
        if steps[step, MOVE] != HOLD:
            place -= 1
            line[place] = steps[step, MOVE]
        step = steps[step, PARENT]
    return end

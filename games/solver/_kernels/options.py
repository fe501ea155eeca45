"""The ways to play a round, listed for Python."""

from games.solver._kernels.compiling import Ints, Records, kernel
from games.solver._kernels.steps import (
    NO_MOVE,
    can_take,
    start_round,
    take_blind_step,
    write_moves,
)
from games.solver._kernels.table import card_count, table_of


@kernel
def list_options(layout: Ints, slots: int, hold_back: bool, steps: Records, lines: Ints) -> int:
    """Write as many as fit into the rows of `lines`, each ended by NO_MOVE, and count them."""
    step, end = 0, start_round(steps, table_of(layout, slots))
    while step < len(lines) and can_take(steps, step, end):
        table, end = take_blind_step(layout, steps, step, end, hold_back)
        lines[step, write_moves(layout, steps, step, card_count(table), lines[step], 0)] = NO_MOVE
        step += 1
    return step

"""The ways to play a round, listed for Python."""

from games.solver._kernels.compiling import Ints, kernel
from games.solver._kernels.steps import NO_MOVE, list_steps, unsettled_piles, write_moves
from games.solver._kernels.table import table_of


@kernel
def list_options(layout: Ints, slots: int, hold_back: bool, steps: Ints, lines: Ints) -> int:
    """Write as many as fit into the rows of `lines`, each ended by NO_MOVE, and count them."""
    count = 0
    for step in range(list_steps(layout, table_of(layout, slots), hold_back, steps)):
        if count < len(lines) and not unsettled_piles(steps, step):
            lines[count, write_moves(steps, step, lines[count], 0)] = NO_MOVE
            count += 1
    return count

from games.solver._kernels.chance import below, fraction
from games.solver._kernels.compiling import Ints, count_bits, helper, kernel, trailing_zeros
from games.solver._kernels.options import BASES, ENDS_ROUND, SLOTS, list_steps, write_moves
from games.solver._kernels.table import *


@helper
def _appeal(layout: Ints, slots: int, bases: int, row: int) -> float:
    value = -1.0 * card_count(slots, bases)
    if row == LAST_ROW:
        return value
    for pile in range(4):
        rows, depth = rows_of(slots, pile), int(base_of(bases, pile) != 0)
        value += 0.02 * (base_of(bases, pile) & 15)
        while rows:
            card = layout[16 * pile + trailing_zeros(rows)]
            rows &= rows - 1
            if depth == 0:
                value += 0.02 * (card & 15)
            elif card & 15 == ACE:
                value -= 1.5
            depth += 1
    return value


@kernel
def play(
    layout: Ints,
    slots: int,
    row: int,
    stop_row: int,
    noise: float,
    stream: Ints,
    steps: Ints,
    line: Ints,
) -> tuple[int, int]:
    bases = length = 0
    while True:
        best, best_value = 0, -1e9
        for step in range(list_steps(layout, slots, bases, False, steps)):
            if steps[step, ENDS_ROUND]:
                value = _appeal(
                    layout, steps[step, SLOTS], steps[step, BASES], row
                ) + noise * fraction(stream)
                if value >= best_value:
                    best, best_value = step, value
        slots, bases = steps[best, SLOTS], steps[best, BASES]
        length = write_moves(steps, best, line, length)
        if row == stop_row:
            return 52 - card_count(slots, bases), length
        row += 1
        slots = after_deal(slots, row)
        line[length] = DEAL
        length += 1


@kernel
def play_carelessly(layout: Ints, slots: int, row: int, stream: Ints) -> int:
    bases = 0
    while True:
        beaten, gaps = survey(layout, slots, bases)
        tall = 0
        for pile in range(4):
            tall |= (height_of(slots, bases, pile) > 1) << pile
        if beaten:
            slots, bases = without_top(slots, bases, trailing_zeros(beaten))
        elif gaps and tall:
            slots, bases = after_move(
                layout, slots, bases, _any_of(tall, stream), _any_of(gaps, stream)
            )
        elif row == LAST_ROW:
            return 52 - card_count(slots, bases)
        else:
            row += 1
            slots = after_deal(slots, row)


@helper
def _any_of(piles: int, stream: Ints) -> int:
    for _ in range(below(stream, count_bits(piles))):
        piles &= piles - 1
    return trailing_zeros(piles)

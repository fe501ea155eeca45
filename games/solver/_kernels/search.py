from games.solver._kernels.compiling import Ints, helper, kernel, trailing_zeros
from games.solver._kernels.table import (
    DEAL,
    DISCARD,
    TO_GAP,
    after_deal,
    after_move,
    card_count,
    height_of,
    survey,
    without_top,
)

PENDING, FEWEST, BEST_LENGTH, NODES, STAMP, ROOM = range(6)
NO_MOVE = 63


@helper
def _first_visit(seen: Ints, slots: int, rest: int, stamp: int) -> bool:
    mixed = (slots ^ rest * 0x2545F4914F6CDD1D) * 0x5851F42D4C957F2D
    mixed = (mixed ^ mixed >> 32) * 0x2545F4914F6CDD1D
    last = len(seen) - 1
    at = mixed >> 32 & last
    rest |= stamp << 40
    while seen[at, 1] >> 40 == stamp:
        if seen[at, 0] == slots and seen[at, 1] == rest:
            return False
        at = at + 1 & last
    seen[at, 0], seen[at, 1] = slots, rest
    return True


@helper
def _push(
    stack: Ints,
    at: int,
    slots: int,
    bases: int,
    row: int,
    held: int,
    holds: int,
    length: int,
    move: int,
) -> int:
    stack[at, 0] = slots
    stack[at, 1] = bases
    stack[at, 2] = row
    stack[at, 3] = held
    stack[at, 4] = holds
    stack[at, 5] = length
    stack[at, 6] = move
    return at + 1


@kernel
def search(
    layout: Ints,
    last_row: int,
    least: int,
    stack: Ints,
    seen: Ints,
    line: Ints,
    best_line: Ints,
    progress: Ints,
    limit: int,
) -> None:
    pending = progress[PENDING]
    while pending and progress[NODES] < limit and progress[ROOM] > 16:
        pending -= 1
        slots, bases, row, held = (
            stack[pending, 0],
            stack[pending, 1],
            stack[pending, 2],
            stack[pending, 3],
        )
        holds, length, move = stack[pending, 4], stack[pending, 5], stack[pending, 6]
        if move != NO_MOVE:
            line[length] = move
            length += 1
        while True:
            beaten, gaps = survey(layout, slots, bases)
            if beaten & ~held:
                pile = trailing_zeros(beaten & ~held)
                if holds and row < last_row:
                    pending = _push(
                        stack,
                        pending,
                        slots,
                        bases,
                        row,
                        held | 1 << pile,
                        holds - 1,
                        length,
                        NO_MOVE,
                    )
                slots, bases = without_top(slots, bases, pile)
                line[length] = DISCARD + 4 * pile
                length += 1
                continue
            progress[NODES] += 1
            if not _first_visit(seen, slots, bases | row << 32 | held << 36, progress[STAMP]):
                break
            progress[ROOM] -= 1
            if row == last_row and card_count(slots, bases) < progress[FEWEST]:
                progress[FEWEST], progress[BEST_LENGTH] = card_count(slots, bases), length
                for at in range(length):
                    best_line[at] = line[at]
                if progress[FEWEST] == 4:
                    pending = 0
                    break
            for gap in range(4):
                if gaps >> gap & 1:
                    for source in range(4):
                        if height_of(slots, bases, source) >= least:
                            a, b = after_move(layout, slots, bases, source, gap)
                            now_held = held & ~(1 << source) | (held >> source & 1) << gap
                            pending = _push(
                                stack,
                                pending,
                                a,
                                b,
                                row,
                                now_held,
                                holds,
                                length,
                                TO_GAP + 4 * source + gap,
                            )
            if row == last_row:
                break
            row += 1
            slots, held = after_deal(slots, row), 0
            line[length] = DEAL
            length += 1
    progress[PENDING] = pending

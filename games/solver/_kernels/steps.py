"""The ways to play one round, grown breadth first in an array of steps.

Within a round no top card is ever covered, so a beaten card stays beaten and the order of
discards cannot matter. A step is therefore one choice (a deal, a move to a gap, or holding a card
back until the deal) and then every other discard, leftmost first. The round can end after any
step, which is how a gap is left empty.
"""

from games.solver._kernels.compiling import Ints, Records, helper, kernel, record_of
from games.solver._kernels.table import (
    PackedTable,
    PileSet,
    SlotSet,
    after_move,
    beaten_piles,
    card_count,
    gaps_in,
    leftmost,
    occupied,
    only,
    table_of,
    tall_piles,
    without_top,
)

# A step records the table just after its choice, the piles whose top card is held back, the step
# that it follows, and the move that it made.
STEP = record_of("slots", "bases", "tops", "held", "parent", "move")
NO_PARENT = -1
# One step adds at most a hold for each discard, and two cards into either of two gaps.
MOST_CHILDREN = 48 + 4

# A move is `kind + 4 * source + target`. Holding a card back is a step, but no move.
DISCARD, TO_GAP, DEAL, NO_MOVE = 0, 16, 32, -1
# No line comes near this length. It has at most 12 deals, 48 discards and 52 moves off a pile,
# and the search is breadth first, so it moves a lone card only a few times between those.
LONGEST_LINE = 1024


@helper
def table_at(steps: Records, step: int) -> PackedTable:
    return PackedTable(steps[step].slots, steps[step].bases, steps[step].tops)


@helper
def add_step(
    steps: Records, end: int, table: PackedTable, held: PileSet, parent: int, move: int
) -> int:
    added = steps[end]
    added.slots, added.bases, added.tops = table
    added.held, added.parent, added.move = held, parent, move
    return end + 1


@helper
def take_discards(
    layout: Ints, steps: Records, step: int, end: int, hold_back: bool
) -> tuple[PackedTable, int]:
    """Take a step's discards, and return the table after them and the new end of `steps`.

    With `hold_back`, each discard also adds a step in which that card is kept instead.
    """
    table, held = table_at(steps, step), steps[step].held
    piles = beaten_piles(table) & ~held
    while piles:
        if hold_back:
            end = add_step(steps, end, table, held | only(leftmost(piles)), step, NO_MOVE)
        table = without_top(layout, table, leftmost(piles))
        piles = beaten_piles(table) & ~held
    return table, end


@helper
def _is_new(steps: Records, first: int, end: int, table: PackedTable, held: PileSet) -> bool:
    for step in range(first, end):
        other = steps[step]
        if not ((other.slots ^ table.slots) | (other.bases ^ table.bases) | (other.held ^ held)):
            return False
    return True


@helper
def add_moves(
    layout: Ints,
    steps: Records,
    step: int,
    first: int,
    end: int,
    table: PackedTable,
    any_gap: bool,
    lone_cards: bool,
) -> int:
    """Add the moves from `table` that are new to the round at `first`, and return the new end.

    Which gap a card takes, and where a pile's only card lies, matter only to a player who knows
    the cards to come. For any other, the leftmost gap stands for all.
    """
    gaps, held = gaps_in(table), steps[step].held
    while gaps:
        gap = leftmost(gaps)
        gaps = gaps & (gaps - 1) if any_gap else 0
        sources = occupied(table.tops) if lone_cards else tall_piles(table)
        while sources:
            source = leftmost(sources)
            sources &= sources - 1
            moved = after_move(layout, table, source, gap)
            now_held = (held ^ only(source) ^ only(gap)) if (held & only(source)) else held
            # The round's first moves all differ, so only later ones are checked for repeats.
            if step == first or _is_new(steps, first, end, moved, now_held):
                end = add_step(steps, end, moved, now_held, step, TO_GAP + 4 * source + gap)
    return end


@helper
def start_round(steps: Records, table: PackedTable) -> int:
    return add_step(steps, 0, table, 0, NO_PARENT, NO_MOVE)


@helper
def can_take(steps: Records, step: int, end: int) -> bool:
    return step < end and end + MOST_CHILDREN <= len(steps)


@helper
def take_blind_step(
    layout: Ints, steps: Records, step: int, end: int, hold_back: bool
) -> tuple[PackedTable, int]:
    """Take a step as a blind player would, for whom one gap is as good as another.

    Return the table after its discards, and the end of `steps` once its moves are added.
    """
    table, end = take_discards(layout, steps, step, end, hold_back)
    return table, add_moves(layout, steps, step, 0, end, table, False, False)


@helper
def write_moves(layout: Ints, steps: Records, step: int, left: int, line: Ints, start: int) -> int:
    """Write the moves that lead through `step` into `line` from `start`, and return their end.

    `left` is the number of cards on the table after the step's discards.
    """
    end = start
    while step != NO_PARENT:
        table, move = table_at(steps, step), steps[step].move
        count = card_count(table)
        for place in range(end + count - left - 1, end - 1, -1):
            pile = leftmost(beaten_piles(table) & ~steps[step].held)
            line[place] = DISCARD + 4 * pile
            table = without_top(layout, table, pile)
        end += count - left
        line[end] = move
        end += move != NO_MOVE
        step, left = steps[step].parent, count - 4 * (move == DEAL)
    # The steps were followed from last to first, so the moves must be reversed.
    for offset in range((end - start) // 2):
        early, late = start + offset, end - 1 - offset
        line[early], line[late] = line[late], line[early]
    return end


@kernel
def list_options(layout: Ints, slots: SlotSet, hold_back: bool, steps: Records, lines: Ints) -> int:
    """Write the ways to play a round, as many as fit in `lines`, each ended by NO_MOVE."""
    step, end = 0, start_round(steps, table_of(layout, slots))
    while step < len(lines) and can_take(steps, step, end):
        table, end = take_blind_step(layout, steps, step, end, hold_back)
        lines[step, write_moves(layout, steps, step, card_count(table), lines[step], 0)] = NO_MOVE
        step += 1
    return step

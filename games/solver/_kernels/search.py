"""The exact search: depth first from deal to deal, breadth first within a round.

All of its state is in arrays, so it can pause for the clock or for more room, and then go on.
"""

from games.solver._kernels import memo
from games.solver._kernels.compiling import Ints, Records, helper, kernel, record_of
from games.solver._kernels.steps import (
    DEAL,
    MOST_CHILDREN,
    add_moves,
    add_step,
    start_round,
    table_at,
    take_discards,
    write_moves,
)
from games.solver._kernels.table import (
    ALL_ROWS,
    LAST_ROW,
    ONLY_ACES,
    ROW_ZERO,
    PackedTable,
    SlotSet,
    after_deal,
    card_count,
    gaps_in,
    only,
    slot_of,
    table_of,
    tall_piles,
)

# Each round on the current path has its first step, the memo's leaf for its deal, the fewest
# cards that it can leave in the end, and the slots that were examined to learn that.
ROUND = record_of("first", "leaf", "fewest", "examined")
# The items of `progress`. ROW is 0 once the search is complete.
ROW, STEP, END, NEXT_ENTRY, NODES, BEST_LEFT, BEST_LENGTH = range(7)
PROGRESS_ITEMS = 7
SPARE_STEPS = MOST_CHILDREN + 1
MORE_THAN_ANY = 53


@helper
def _in_view(table: PackedTable) -> SlotSet:
    """Return the slots that decide the top cards: each pile's top one, and those above it.

    A table that agrees with this one in those slots shows the same cards. Each pile's highest bit
    is smeared downwards by 1, 2, 4 and 8 rows, masked so that none runs into the next pile, and the
    rest is in view: rows 0b0010_0110 have 0b0001_1111 beneath their top. Row 0 stands for the base,
    and is in view when no dealt card is left.
    """
    beneath = table.slots >> 1
    for doubling in range(4):
        reach = 1 << doubling
        beneath |= (beneath >> reach) & (ROW_ZERO * (ALL_ROWS >> reach))
    return ~beneath


@helper
def _short_piles(table: PackedTable) -> SlotSet:
    """Return every slot of the piles that have fewer than two cards.

    While there is a gap, one more card beneath such a pile would allow a move. So the search's
    result depends on all those slots being empty.
    """
    slots, tall = 0, tall_piles(table)
    for pile in range(4):
        slots |= (((tall & only(pile)) == 0) * ALL_ROWS) << (16 * pile)
    return slots


@helper
def _open_round(rounds: Records, row: int, first: int, leaf: int) -> None:
    opened = rounds[row]
    opened.first, opened.leaf, opened.fewest, opened.examined = first, leaf, MORE_THAN_ANY, 0


@helper
def _record_result(rounds: Records, row: int, left: int, examined: SlotSet) -> None:
    rounds[row].fewest = min(rounds[row].fewest, left)
    rounds[row].examined |= examined


@helper
def _close_round(
    rounds: Records, row: int, dealt: PackedTable, entries: Records, links: Ints, entry: int
) -> None:
    """Store a finished round's result in the memo, and add it to the round before.

    The entry is filed under the table as it was just before this round's deal.
    """
    closed, earlier_rows = rounds[row], ROW_ZERO * ((1 << row) - 1)
    examined, before = (
        closed.examined & earlier_rows,
        PackedTable(dealt.slots & earlier_rows, dealt.bases, 0),
    )
    memo.write_entry(entries, entry, before, examined, closed.fewest - card_count(before))
    memo.insert(entries, links, closed.leaf, entry, before)
    _record_result(rounds, row - 1, closed.fewest, examined)


@kernel
def clear_memo(rounds: Records, links: Ints, progress: Ints) -> None:
    """Empty the memo. That is safe at any time, since it only saves work."""
    for row in range(len(rounds)):
        links[row], rounds[row].leaf = 0, row
    progress[NEXT_ENTRY] = memo.FIRST_ENTRY


@kernel
def begin(
    layout: Ints,
    slots: SlotSet,
    row: int,
    steps: Records,
    rounds: Records,
    links: Ints,
    progress: Ints,
) -> None:
    """Set the search at its start, with an empty memo. The best line so far is kept."""
    clear_memo(rounds, links, progress)
    _open_round(rounds, row, 0, 0)
    progress[END] = start_round(steps, table_of(layout, slots))
    progress[ROW], progress[STEP] = row, 0


@kernel
def advance(
    layout: Ints,
    hold_back: bool,
    move_lone_card: bool,
    node_limit: int,
    steps: Records,
    rounds: Records,
    entries: Records,
    links: Ints,
    line: Ints,
    progress: Ints,
) -> None:
    """Search until the end, the node limit or a full array. A node is one way to end a round."""
    row, step, end, nodes = progress[ROW], progress[STEP], progress[END], progress[NODES]
    while nodes < node_limit and end + SPARE_STEPS <= len(steps):
        first = rounds[row].first
        if step == end:
            if first == 0:
                row = 0
                break
            if progress[NEXT_ENTRY] == len(entries):
                break
            _close_round(rounds, row, table_at(steps, first), entries, links, progress[NEXT_ENTRY])
            progress[NEXT_ENTRY] += 1
            row, step, end = row - 1, steps[first].parent + 1, first
            continue

        nodes += 1
        # With the stock gone, nothing is gained by holding back or by choosing a pile's place.
        more_deals = row < LAST_ROW
        table, end = take_discards(layout, steps, step, end, hold_back & more_deals)
        count = card_count(table)
        rounds[row].examined |= _in_view(table)
        if gaps_in(table):
            rounds[row].examined |= _short_piles(table)
            lone_cards = move_lone_card & more_deals
            end = add_moves(layout, steps, step, first, end, table, more_deals, lone_cards)

        if not more_deals:
            _record_result(rounds, row, count, 0)
            if count < progress[BEST_LEFT]:
                progress[BEST_LEFT] = count
                progress[BEST_LENGTH] = write_moves(layout, steps, step, count, line, 0)
            if count == ONLY_ACES:
                row = 0
                break
            step += 1
            continue

        leaf = memo.find_leaf(links, row + 1, table)
        entry = -links[leaf]
        if entry and memo.holds_for(entries, entry, table):
            left = count + entries[entry].growth
            # An entry stores no moves. If it promises a new best score, search again to get them.
            if left >= progress[BEST_LEFT]:
                _record_result(rounds, row, left, entries[entry].examined)
                step += 1
                continue
        row += 1
        _open_round(rounds, row, end, leaf)
        step, end = end, add_step(steps, end, after_deal(layout, table, row), 0, step, DEAL)
    progress[ROW], progress[STEP], progress[END], progress[NODES] = row, step, end, nodes


@kernel
def search_decks(
    decks: Ints,
    move_lone_card: bool,
    node_limit: int,
    layout: Ints,
    steps: Records,
    rounds: Records,
    entries: Records,
    links: Ints,
    lines: Ints,
    progress: Ints,
) -> None:
    """Search each row of `decks` from its opening, without holding back, up to its first pause.

    `lines` and `progress` have a row for each deck.
    """
    for deck in range(len(decks)):
        for place in range(decks.shape[1]):
            layout[slot_of(place)] = decks[deck, place]
        own, line = progress[deck], lines[deck]
        begin(layout, ROW_ZERO << 1, 1, steps, rounds, links, own)
        advance(layout, False, move_lone_card, node_limit, steps, rounds, entries, links, line, own)

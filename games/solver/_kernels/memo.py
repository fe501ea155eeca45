"""What the search has learnt about the rounds to come, filed by the cards that mattered.

A search from a deal onwards uncovers only the upper part of each pile. It would run the same way
on every table with the same upper parts, whatever lies beneath. So an entry has a table, the
slots that the search `examined` (row 0 stands for the base), and the `growth`: the least by
which the number of cards on the table can change by the end of the game.

The entries of each deal are the leaves of a binary tree, whose forks test one bit of the table.
"""

from games.solver._kernels.compiling import (
    Ints,
    Records,
    helper,
    leading_zeros,
    record_of,
    trailing_zeros,
)
from games.solver._kernels.table import (
    ALL_ROWS,
    LAST_ROW,
    ROW_ZERO,
    CardPerPile,
    PackedTable,
    SlotSet,
)

ENTRY = record_of("slots", "bases", "examined", "growth")
# Fork `n` is the pair `links[2 * n]`, `links[2 * n + 1]`. A link is 0, minus an entry, or
# `256 * fork + the bit that the fork tests`. `links[row]` is the root for the deal of that row.
FIRST_ENTRY = LAST_ROW + 1
BASE_BITS = 64


@helper
def _side(link: int, table: PackedTable) -> int:
    return ((table.bases if (link & BASE_BITS) else table.slots) >> (link & 63)) & 1


@helper
def find_leaf(links: Ints, row: int, table: PackedTable) -> int:
    """Return the place in `links` of the leaf for this table, just before `row` is dealt."""
    place, link = row, links[row]
    while link > 0:
        place = (link >> 7) | _side(link, table)
        link = links[place]
    return place


@helper
def _differences(
    entries: Records, entry: int, table: PackedTable, examined: SlotSet
) -> tuple[SlotSet, CardPerPile]:
    """Return the examined bits of `slots` and `bases` in which a table differs from an entry."""
    seen_bases = 0
    for pile in range(4):
        seen_bases |= (((examined >> (16 * pile)) & 1) * 0xFF) << (8 * pile)
    return (
        (entries[entry].slots ^ table.slots) & examined,
        (entries[entry].bases ^ table.bases) & seen_bases,
    )


@helper
def holds_for(entries: Records, entry: int, table: PackedTable) -> bool:
    in_slots, in_bases = _differences(entries, entry, table, entries[entry].examined)
    return (in_slots | in_bases) == 0


@helper
def _fork_bit(in_slots: SlotSet, in_bases: CardPerPile) -> int:
    """Choose the bit that a fork tests: the difference nearest a pile's top, where most look."""
    if not in_slots:
        return BASE_BITS + trailing_zeros(in_bases)
    rows = (in_slots | (in_slots >> 16) | (in_slots >> 32) | (in_slots >> 48)) & ALL_ROWS
    return trailing_zeros(in_slots & (ROW_ZERO << (63 - leading_zeros(rows))))


@helper
def write_entry(
    entries: Records, entry: int, table: PackedTable, examined: SlotSet, growth: int
) -> None:
    entries[entry].slots, entries[entry].bases = table.slots, table.bases
    entries[entry].examined, entries[entry].growth = examined, growth


@helper
def insert(entries: Records, links: Ints, leaf: int, entry: int, table: PackedTable) -> None:
    """Put a new entry at its table's leaf.

    If the leaf has an entry that differs in a slot that both examined, a new fork tells the two
    apart. Otherwise the new entry replaces it.
    """
    existing = -links[leaf]
    links[leaf] = -entry
    if not existing:
        return
    both_examined = entries[existing].examined & entries[entry].examined
    in_slots, in_bases = _differences(entries, existing, table, both_examined)
    if in_slots | in_bases:
        link = 256 * entry + _fork_bit(in_slots, in_bases)
        side = _side(link, table)
        links[2 * entry + side], links[2 * entry + 1 - side] = -entry, -existing
        links[leaf] = link

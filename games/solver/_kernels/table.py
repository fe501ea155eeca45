"""The cards on the table, packed into three integers.

A card is `16 * suit + rank`, and 0 is no card; a set of cards has a bit for each. A `layout`
holds the card dealt to each slot `16 * pile + row`, with rows from 1. A set of piles has the
high bit of a byte for each, so that all four piles are tested at once.
"""

from typing import NamedTuple

from games.solver._kernels.compiling import Ints, count_bits, helper, leading_zeros, trailing_zeros

ACE = 14
ONLY_ACES = 4
LAST_ROW = 13
LANE = 0xFFFF
ROW_ZERO = 0x0001_0001_0001_0001
EACH_BYTE = 0x01010101
ALL_PILES = 0x80 * EACH_BYTE


class Table(NamedTuple):
    # A bit for each card that still lies where it was dealt.
    slots: int
    # A card that has moved is always the bottom of its pile: a byte for each pile.
    bases: int
    # The top cards, a byte for each pile. They follow from the rest, and are kept for speed.
    tops: int


@helper
def card_in(cards: int, pile: int) -> int:
    """One pile's byte of `bases` or `tops`."""
    return cards >> 8 * pile & 0xFF


@helper
def occupied(cards: int) -> int:
    # Adding 127 to a byte carries into its high bit exactly when the byte holds a card.
    return cards + 0x7F * EACH_BYTE & ALL_PILES


@helper
def only(pile: int) -> int:
    return 0x80 << 8 * pile


@helper
def leftmost(piles: int) -> int:
    return trailing_zeros(piles) >> 3


@helper
def rows_of(slots: int, pile: int) -> int:
    return slots >> 16 * pile & LANE


@helper
def tall_piles(table: Table) -> int:
    """The piles of two cards or more."""
    tall = 0
    for pile in range(4):
        height = count_bits(rows_of(table.slots, pile)) + (card_in(table.bases, pile) != 0)
        tall |= only(pile) * (height > 1)
    return tall


@helper
def card_count(table: Table) -> int:
    return count_bits(table.slots) + count_bits(occupied(table.bases))


@helper
def gaps_in(table: Table) -> int:
    return occupied(table.tops) ^ ALL_PILES


@helper
def beaten_piles(table: Table) -> int:
    """The piles whose top card can be discarded."""
    tops, beaten = table.tops, 0
    for turn in range(1, 4):
        rivals = (tops | tops << 32) >> 8 * turn
        higher = (rivals | ALL_PILES) - tops - EACH_BYTE
        beaten |= higher & ~occupied((rivals ^ tops) & 0x30 * EACH_BYTE)
    return beaten & occupied(tops)


@helper
def _top_slot(slots: int, pile: int) -> int:
    """Row 0 of the pile, where the layout has no card, when none dealt to it is left."""
    return (16 * pile + 63 - leading_zeros(rows_of(slots, pile) | 1)) & 63


@helper
def without_top(layout: Ints, table: Table, pile: int) -> Table:
    byte = 0xFF << 8 * pile
    slots = table.slots & ~(1 << _top_slot(table.slots, pile))
    bases = table.bases & ~(byte * (slots == table.slots))
    dealt = layout[_top_slot(slots, pile)] << 8 * pile
    return Table(slots, bases, table.tops & ~byte | dealt | bases & byte * (dealt == 0))


@helper
def after_move(layout: Ints, table: Table, source: int, gap: int) -> Table:
    card = card_in(table.tops, source) << 8 * gap
    rest = without_top(layout, table, source)
    return Table(rest.slots, rest.bases | card, rest.tops | card)


@helper
def after_deal(layout: Ints, table: Table, row: int) -> Table:
    tops = 0
    for pile in range(4):
        tops |= layout[16 * pile + row & 63] << 8 * pile
    return Table(table.slots | ROW_ZERO << row, table.bases, tops)


@helper
def table_of(layout: Ints, slots: int) -> Table:
    """The table on which no card has moved."""
    tops = 0
    for pile in range(4):
        tops |= layout[_top_slot(slots, pile)] << 8 * pile
    return Table(slots, 0, tops)


@helper
def slot_of(place: int) -> int:
    """The slot of the card at this place in the deck, counting from 0."""
    return 16 * (place & 3) + (place >> 2) + 1


@helper
def higher_than(card: int) -> int:
    return (0x7FFF << (card & 48)) & (-2 << card)


@helper
def lower_than(card: int) -> int:
    return (1 << card) - (1 << (card & 48))

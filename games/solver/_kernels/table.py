"""The cards on the table, packed into three integers.

A card is `16 * suit + rank`, with suits 0 to 3 for ♣♦♥♠, and 0 is no card. A `layout` holds the
card dealt to each slot `16 * pile + row`, with rows from 1, and never changes during a game.

Here two rows were dealt. Then 4♥ and 2♥ were discarded, and A♠ moved to the gap:

                  pile 3   pile 2   pile 1   pile 0
    layout row 1    9♣       2♥       7♣       5♦
           row 2    J♦       4♥       K♥       A♠

    on the table   9♣ J♦     A♠      7♣ K♥     5♦
    slots     0x   0006     0000     0006     0002     16 bits a pile: bit n is row n
    bases     0x     00       3E       00       00     a byte a pile: A♠ is 0x3E
    tops      0x     1B       3E       2D       15     J♦, A♠, K♥, 5♦
    beaten    0x     00       00       00       80     a set of piles: J♦ beats 5♦
"""

from typing import NamedTuple, TypeAlias

from games.solver._kernels.compiling import Ints, count_bits, helper, leading_zeros, trailing_zeros

PackedCard: TypeAlias = int
# A set of cards has bit `card` set for each of them.
CardSet: TypeAlias = int
# A set of slots has bit `16 * pile + row` set for each of them.
SlotSet: TypeAlias = int
# One byte for each pile holds a card, or 0 for none.
CardPerPile: TypeAlias = int
# A set of piles uses the high bit of each pile's byte, so that all four are tested at once.
PileSet: TypeAlias = int

ACE = 14
RANK_BITS, SUIT_BITS = 0x0F, 0x30
ONLY_ACES = 4
LAST_ROW = 13
# ALL_ROWS is every slot of pile 0, and ROW_ZERO is row 0 of every pile.
ALL_ROWS = 0xFFFF
ROW_ZERO = 0x0001_0001_0001_0001
EACH_BYTE = 0x01010101
ALL_PILES = 0x80 * EACH_BYTE


class PackedTable(NamedTuple):
    """The cards on the table. Together with a layout, it gives every pile."""

    # The cards that still lie where they were dealt.
    slots: SlotSet
    # The cards that were moved to a gap. Such a card is always the bottom of its pile.
    bases: CardPerPile
    # The top cards follow from the rest, and are kept for speed.
    tops: CardPerPile


@helper
def card_in(cards: CardPerPile, pile: int) -> PackedCard:
    return (cards >> (8 * pile)) & 0xFF


@helper
def occupied(cards: CardPerPile) -> PileSet:
    # Adding 127 to a byte carries into its high bit exactly when the byte holds a card.
    return (cards + 0x7F * EACH_BYTE) & ALL_PILES


@helper
def only(pile: int) -> PileSet:
    return 0x80 << (8 * pile)


@helper
def leftmost(piles: PileSet) -> int:
    return trailing_zeros(piles) >> 3


@helper
def rows_of(slots: SlotSet, pile: int) -> int:
    return (slots >> (16 * pile)) & ALL_ROWS


@helper
def tall_piles(table: PackedTable) -> PileSet:
    """Return the piles that have two cards or more."""
    tall = 0
    for pile in range(4):
        height = count_bits(rows_of(table.slots, pile)) + (card_in(table.bases, pile) != 0)
        tall |= only(pile) * (height > 1)
    return tall


@helper
def card_count(table: PackedTable) -> int:
    return count_bits(table.slots) + count_bits(occupied(table.bases))


@helper
def gaps_in(table: PackedTable) -> PileSet:
    return occupied(table.tops) ^ ALL_PILES


@helper
def beaten_piles(table: PackedTable) -> PileSet:
    """Return the piles whose top card can be discarded.

    Rotating `tops` by one, two and three bytes sets each card against each of the others, four
    pairs at a time. In a byte, `128 + other - own - 1` keeps its high bit exactly when the other
    card is the greater, and never borrows from the next byte. That counts if the suits are equal.
    """
    tops, beaten = table.tops, 0
    for turn in range(1, 4):
        others = (tops | (tops << 32)) >> (8 * turn)
        is_greater = (others | ALL_PILES) - tops - EACH_BYTE
        suits_differ = occupied((others ^ tops) & (SUIT_BITS * EACH_BYTE))
        beaten |= is_greater & ~suits_differ
    return beaten & occupied(tops)


@helper
def _top_slot(slots: SlotSet, pile: int) -> int:
    """Return the slot of a pile's highest dealt card, or its empty row 0 if it has none."""
    # `& 63` shows the compiler that an index is not negative, which spares a test.
    return (16 * pile + 63 - leading_zeros(rows_of(slots, pile) | 1)) & 63


@helper
def without_top(layout: Ints, table: PackedTable, pile: int) -> PackedTable:
    byte = 0xFF << (8 * pile)
    slots = table.slots & ~(1 << _top_slot(table.slots, pile))
    bases = table.bases & ~(byte * (slots == table.slots))
    dealt = layout[_top_slot(slots, pile)] << (8 * pile)
    return PackedTable(slots, bases, (table.tops & ~byte) | dealt | (bases & (byte * (dealt == 0))))


@helper
def after_move(layout: Ints, table: PackedTable, source: int, gap: int) -> PackedTable:
    card = card_in(table.tops, source) << (8 * gap)
    rest = without_top(layout, table, source)
    return PackedTable(rest.slots, rest.bases | card, rest.tops | card)


@helper
def after_deal(layout: Ints, table: PackedTable, row: int) -> PackedTable:
    tops = 0
    for pile in range(4):
        tops |= layout[(16 * pile + row) & 63] << (8 * pile)
    return PackedTable(table.slots | (ROW_ZERO << row), table.bases, tops)


@helper
def table_of(layout: Ints, slots: SlotSet) -> PackedTable:
    """Return the table that has cards in these slots, and no moved cards."""
    tops = 0
    for pile in range(4):
        tops |= layout[_top_slot(slots, pile)] << (8 * pile)
    return PackedTable(slots, 0, tops)


@helper
def slot_of(place: int) -> int:
    """Return the slot that the card at this place in the deck is dealt to. Places start at 0."""
    return 16 * (place & 3) + (place >> 2) + 1


@helper
def lay_stock(layout: Ints, row: int, stock: Ints) -> None:
    """Write a stock into the layout's rows after `row`."""
    for place in range(len(stock)):
        layout[slot_of(4 * row + place)] = stock[place]


@helper
def higher_than(card: PackedCard) -> CardSet:
    """Return the cards of this card's suit that outrank it."""
    return (0x7FFF << (card & SUIT_BITS)) & (-2 << card)


@helper
def lower_than(card: PackedCard) -> CardSet:
    """Return the cards of this card's suit that it outranks."""
    return (1 << card) - (1 << (card & SUIT_BITS))

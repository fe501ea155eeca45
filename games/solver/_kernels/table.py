"""The cards on the table, packed into two integers.

A card is `16 * suit + rank`, and 0 is no card. A `layout` holds the card dealt to each slot
`16 * pile + row`, with rows from 1. `slots` has a bit for each card that still lies where it was
dealt. A card that moved is always the bottom of its pile: `bases` holds it, a byte for each pile.
"""

from games.solver._kernels.compiling import Ints, count_bits, helper, leading_zeros

LANE = 0xFFFF
ROW_ZERO = 0x0001_0001_0001_0001
ACE = 14
LAST_ROW = 13

# A move is `kind + 4 * source + target`.
DISCARD, TO_GAP, DEAL = 0, 16, 32


@helper
def rows_of(slots: int, pile: int) -> int:
    return slots >> 16 * pile & LANE


@helper
def base_of(bases: int, pile: int) -> int:
    return bases >> 8 * pile & 0xFF


@helper
def height_of(slots: int, bases: int, pile: int) -> int:
    return count_bits(rows_of(slots, pile)) + (base_of(bases, pile) != 0)


@helper
def card_count(slots: int, bases: int) -> int:
    # Adding 127 to a byte carries into its high bit exactly when the byte holds a card.
    return count_bits(slots) + count_bits(bases + 0x7F7F7F7F & 0x80808080)


@helper
def top_slot(slots: int, pile: int) -> int:
    """Row 0 of the pile when none of the cards dealt to it is left."""
    return 16 * pile + 63 - leading_zeros(rows_of(slots, pile) | 1)


@helper
def top_of(layout: Ints, slots: int, bases: int, pile: int) -> int:
    dealt: int = layout[top_slot(slots, pile) & 63]
    return dealt if dealt else base_of(bases, pile)


@helper
def without_top(slots: int, bases: int, pile: int) -> tuple[int, int]:
    base = 0 if rows_of(slots, pile) else 0xFF << 8 * pile
    return slots & ~(1 << top_slot(slots, pile)), bases & ~base


@helper
def after_move(layout: Ints, slots: int, bases: int, source: int, gap: int) -> tuple[int, int]:
    card = top_of(layout, slots, bases, source)
    slots, bases = without_top(slots, bases, source)
    return slots, bases | card << 8 * gap


@helper
def after_deal(slots: int, row: int) -> int:
    return slots | ROW_ZERO << row


@helper
def beats(card: int, other: int) -> bool:
    return (card > other) & (card ^ other < 16) & (other != 0)


@helper
def survey(layout: Ints, slots: int, bases: int) -> tuple[int, int]:
    """The piles whose top card can be discarded, and the empty piles, as a bit for each pile."""
    showing = 0
    for pile in range(4):
        showing |= 1 << top_of(layout, slots, bases, pile)
    beaten = gaps = 0
    for pile in range(4):
        card = top_of(layout, slots, bases, pile)
        gaps |= (card == 0) << pile
        beaten |= (showing & higher_than(card) != 0) << pile
    return beaten & ~gaps, gaps


@helper
def higher_than(card: int) -> int:
    """The set of cards that beat `card`, as a bit for each card."""
    return (0x7FFF << (card & 48)) & (-2 << card)


@helper
def lower_than(card: int) -> int:
    return (1 << card) - (1 << (card & 48))

"""Converts the engine's cards, positions and moves to and from the kernels' integers."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from games.engine import DEAL, PACK, PILES, Card, Log, Move, Position
from games.engine.cards import SUITS
from games.solver._kernels import steps
from games.solver._kernels.compiling import Ints, Records
from games.solver._kernels.table import LAST_ROW

_CODE_OF_CARD = {card: 16 * SUITS.index(card.suit) + card.rank for card in PACK}
_MOVE_OF_CODE = {
    steps.DEAL: DEAL,
    **{steps.DISCARD + 4 * pile: Move.discard(pile) for pile in PILES},
    **{steps.TO_GAP + 4 * a + b: Move.to_gap(a, b) for a in PILES for b in PILES},
}


class Packed(NamedTuple):
    """A position as kernels read it. Its stock lies in the layout's rows after `row`."""

    layout: Ints
    slots: int
    row: int


def pack(position: Position) -> Packed:
    deals, odd_cards = divmod(len(position.stock), len(PILES))
    row = LAST_ROW - deals
    if odd_cards or max(map(len, position.piles)) > row:
        raise ValueError("No game can reach this position: its piles and stock do not fit.")
    stock = pack_cards(position.stock)
    layout, slots = [0] * 64, 0
    for pile, cards in enumerate(position.piles):
        bottom = 16 * pile + 1
        layout[bottom : bottom + len(cards)] = pack_cards(cards)
        layout[bottom + row : bottom + LAST_ROW] = stock[pile::4]
        slots |= ((1 << len(cards)) - 1) << bottom
    return Packed(np.array(layout, np.int64), slots, row)


def pack_cards(cards: Iterable[Card]) -> list[int]:
    return list(map(_CODE_OF_CARD.__getitem__, cards))


def unpack_moves(codes: Ints) -> Log:
    return tuple(map(_MOVE_OF_CODE.__getitem__, codes.tolist()))


def new_steps(count: int) -> Records:
    return np.empty(count, steps.STEP)

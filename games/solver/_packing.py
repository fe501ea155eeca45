"""Between the engine's cards, positions and moves and the kernels' integers."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from games.engine import DEAL, PACK, PILES, Card, Log, Move, Position
from games.engine.cards import SUITS
from games.solver._kernels import table
from games.solver._kernels.compiling import Ints

ROWS = 13

_CODE_OF_CARD = {card: 16 * SUITS.index(card.suit) + card.rank for card in PACK}
_MOVE_OF_CODE = {
    table.DEAL: DEAL,
    **{table.DISCARD + 4 * pile: Move.discard(pile) for pile in PILES},
    **{table.TO_GAP + 4 * a + b: Move.to_gap(a, b) for a in PILES for b in PILES},
}


class Packed(NamedTuple):
    """A position whose stock lies in the layout's rows after `row`, through `ROWS`."""

    layout: Ints
    slots: int
    row: int


def pack(position: Position) -> Packed:
    row = ROWS - len(position.stock) // 4
    if max(map(len, position.piles)) > row:
        raise ValueError("A pile is taller than the deals so far could have made it.")
    stock = [_CODE_OF_CARD[card] for card in position.stock]
    layout, slots = [0] * 64, 0
    for pile, cards in enumerate(position.piles):
        bottom = 16 * pile + 1
        layout[bottom : bottom + len(cards)] = [_CODE_OF_CARD[card] for card in cards]
        layout[bottom + row : bottom + ROWS] = stock[pile::4]
        slots |= (1 << len(cards)) - 1 << bottom
    return Packed(np.array(layout, np.int64), slots, row)


def unpack_moves(codes: Ints) -> Log:
    return tuple(map(_MOVE_OF_CODE.__getitem__, codes.tolist()))


def in_pack_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """A stock whose order tells nothing of the true one."""
    return tuple(sorted(cards, key=_CODE_OF_CARD.__getitem__))

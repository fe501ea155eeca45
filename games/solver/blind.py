"""The blind player, which sees only the table and the set of unseen cards."""

import numpy as np

from games.engine import DEAL, Card, Log, Position, Rules, Status
from games.solver._kernels.playing import play
from games.solver._packing import ROWS, in_pack_order, pack, unpack_moves


def _play(position: Position, whole: bool, noise: float = 0.0, seed: int = 0) -> tuple[int, Log]:
    layout, slots, row = pack(position)
    line = np.empty(256, np.int64)
    score, length = play(
        layout,
        slots,
        row,
        ROWS if whole else row,
        noise,
        np.array([seed]),
        np.empty((512, 8), np.int64),
        line,
    )
    moves = unpack_moves(line[:length])
    while whole and score == 48 and moves and moves[-1].kind == "m":
        moves = moves[:-1]
    return score, moves


def autoplay(position: Position) -> Log:
    return _play(position, True)[1]


def suggest(rules: Rules, piles: tuple[tuple[Card, ...], ...], unseen: frozenset[Card]) -> Log:
    position = Position(rules, piles, in_pack_order(unseen))
    if position.status is not Status.PLAYING:
        return ()
    return _play(position, not unseen)[1] + ((DEAL,) if unseen else ())

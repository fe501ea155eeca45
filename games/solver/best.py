"""The best score from a position, with all cards known."""

import time
from typing import NamedTuple

import numpy as np

from games.engine import Log, Position
from games.solver._kernels import search as s
from games.solver._packing import ROWS, pack, unpack_moves


class Solution(NamedTuple):
    score: int
    proven: bool
    moves: Log


def solve(position: Position, *, seconds: float | None = 2.0, nodes: int | None = None) -> Solution:
    layout, slots, row = pack(position)
    deadline = time.monotonic() + (1e9 if seconds is None else seconds)
    stack = np.zeros((8192, 8), np.int64)
    line, best = np.zeros((2, 4096), np.int64)
    seen = np.zeros((1 << 14, 2), np.int64)
    progress = np.array([0, 99, 0, 0, 0, 0], np.int64)
    least = 1 if position.rules.may_move_lone_card else 2
    for holds in (0, 1, 2, 3, 99) if position.rules.may_deal_over_discard else (0,):
        stack[0, :7] = slots, 0, row, 0, holds, 0, s.NO_MOVE
        progress[s.PENDING], progress[s.ROOM] = 1, len(seen) // 2
        progress[s.STAMP] += 1
        while progress[s.PENDING]:
            if progress[s.ROOM] <= 16:
                seen = np.zeros((min(len(seen) * 8, 1 << 23), 2), np.int64)
                progress[s.ROOM] = len(seen) // 2
            s.search(
                layout,
                ROWS,
                least,
                stack,
                seen,
                line,
                best,
                progress,
                int(progress[s.NODES]) + 20000,
            )
            if time.monotonic() > deadline or (nodes is not None and progress[s.NODES] >= nodes):
                break
        if progress[s.PENDING] or progress[s.FEWEST] == 4:
            break
    return Solution(
        52 - int(progress[s.FEWEST]),
        not progress[s.PENDING],
        unpack_moves(best[: progress[s.BEST_LENGTH]]),
    )

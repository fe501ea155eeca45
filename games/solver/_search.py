"""Runs the exact search's kernel, and gives it more memory and time whenever it pauses."""

import math
import threading
import time
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.engine import PACK, Deck, Log, Position, Rules
from games.solver._kernels import memo, search
from games.solver._kernels.steps import LONGEST_LINE
from games.solver._kernels.table import LAST_ROW
from games.solver._packing import new_steps, pack, pack_cards, unpack_moves

# A memo entry takes 48 bytes. So each thread keeps 3 MB, and one search may use up to 200 MB.
USUAL_ENTRIES = 1 << 16
MOST_ENTRIES = 1 << 22
USUAL_STEPS = 1 << 12
NODES_BETWEEN_CLOCK_CHECKS = 50_000


class _Buffers(threading.local):
    """Arrays that one search after another writes over, with no need to clear them."""

    def __init__(self) -> None:
        self.steps = new_steps(USUAL_STEPS)
        self.rounds = np.zeros(LAST_ROW + 1, search.ROUND)
        self.entries = np.empty(USUAL_ENTRIES, memo.ENTRY)
        self.links = np.empty(2 * USUAL_ENTRIES, np.int64)
        self.line = np.empty(LONGEST_LINE, np.int64)


_buffers = _Buffers()


class Search:
    """The search of one position. A thread runs one at a time."""

    def __init__(self, position: Position, *, seconds: float, nodes: int) -> None:
        self._start = pack(position)
        self._move_lone_card = position.rules.may_move_lone_card
        self._seconds, self._deadline = seconds, math.inf
        # A search must find at least one line to the end, which takes a node for each round.
        self._node_limit = max(nodes, LAST_ROW)
        self._steps, self._rounds, self._line = _buffers.steps, _buffers.rounds, _buffers.line
        self._entries, self._links = _buffers.entries, _buffers.links
        self._progress = np.zeros(search.PROGRESS_ITEMS, np.int64)
        self._progress[search.BEST_LEFT] = search.MORE_THAN_ANY

    @property
    def cards_left(self) -> int:
        return int(self._progress[search.BEST_LEFT])

    @property
    def moves(self) -> Log:
        return unpack_moves(self._line[: self._progress[search.BEST_LENGTH]])

    def run(self, *, hold_back: bool) -> bool:
        """Search for a better line than the best so far. Return False if the budget runs out."""
        progress = self._progress
        search.begin(*self._start, self._steps, self._rounds, self._links, progress)
        while True:
            pause = min(int(progress[search.NODES]) + NODES_BETWEEN_CLOCK_CHECKS, self._node_limit)
            arrays = self._steps, self._rounds, self._entries, self._links, self._line, progress
            search.advance(self._start.layout, hold_back, self._move_lone_card, pause, *arrays)
            if not progress[search.ROW]:
                return True
            if self._is_over_budget():
                return False
            self._make_room()

    def _is_over_budget(self) -> bool:
        nodes = int(self._progress[search.NODES])
        # The clock starts at the first pause, so that compiling does not use up the budget.
        now = time.monotonic()
        self._deadline = min(self._deadline, now + self._seconds)
        return nodes >= self._node_limit or now >= self._deadline

    def _make_room(self) -> None:
        if self._progress[search.END] + search.SPARE_STEPS > len(self._steps):
            self._steps = _grown(self._steps)
        if self._progress[search.NEXT_ENTRY] < len(self._entries):
            return
        if len(self._entries) < MOST_ENTRIES:
            self._entries, self._links = _grown(self._entries), _grown(self._links)
        else:
            search.clear_memo(self._rounds, self._links, self._progress)


def search_quickly(decks: Sequence[Deck], rules: Rules) -> list[tuple[int, Log] | None]:
    """For each deck, the cards left and the line of `Search.run(hold_back=False)`.

    All run in one call, since most take less time than setting up a `Search`. One that would
    have to pause gives None.
    """
    packed = np.frombuffer(bytes(pack_cards(chain.from_iterable(decks))), np.uint8)
    lines = np.empty((len(decks), LONGEST_LINE), np.int64)
    progress = np.zeros((len(decks), search.PROGRESS_ITEMS), np.int64)
    progress[:, search.BEST_LEFT] = search.MORE_THAN_ANY
    search.search_decks(
        packed.reshape(len(decks), len(PACK)).astype(np.int64),
        rules.may_move_lone_card,
        NODES_BETWEEN_CLOCK_CHECKS,
        np.zeros(64, np.int64),
        _buffers.steps,
        _buffers.rounds,
        _buffers.entries,
        _buffers.links,
        lines,
        progress,
    )
    return [
        None
        if own[search.ROW]
        else (own[search.BEST_LEFT], unpack_moves(line[: own[search.BEST_LENGTH]]))
        for own, line in zip(progress.tolist(), lines, strict=True)
    ]


def _grown(array: NDArray[Any]) -> NDArray[Any]:
    larger = np.empty(4 * len(array), array.dtype)
    larger[: len(array)] = array
    return larger

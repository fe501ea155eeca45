"""Marks: the row of ticks and crosses that sums up a game's choices."""

from collections.abc import Iterable
from enum import StrEnum


class Mark(StrEnum):
    BEST = "best"
    MISSED = "missed"
    # The round was no mistake, and yet it lost a game that good play would have won.
    CLOSE_CALL = "close-call"

    @property
    def sign(self) -> str:
        return {Mark.BEST: "✓", Mark.MISSED: "✕", Mark.CLOSE_CALL: "≈"}[self]


class Marks(dict[int, Mark]):
    """A game's marks, by round. A close call is marked even if its round was not a choice.

    >>> Marks([(1, True), (6, False)], close_call=4)
    {1: <Mark.BEST: 'best'>, 4: <Mark.CLOSE_CALL: 'close-call'>, 6: <Mark.MISSED: 'missed'>}
    """

    def __init__(self, choices: Iterable[tuple[int, bool]], close_call: int | None) -> None:
        marks = {number: Mark.BEST if is_best else Mark.MISSED for number, is_best in choices}
        if close_call is not None:
            marks[close_call] = Mark.CLOSE_CALL
        super().__init__(sorted(marks.items()))

    @property
    def best_moves(self) -> int:
        return list(self.values()).count(Mark.BEST)

    @property
    def has_close_call(self) -> bool:
        return Mark.CLOSE_CALL in self.values()

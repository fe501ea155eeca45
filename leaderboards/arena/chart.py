"""Where the board's intervals are drawn, in percent of a row's width."""

from collections.abc import Sequence
from math import ceil, floor
from typing import Any, NamedTuple

from games.kit.scoring import SURE_ERRORS

# An abandoned run scores near 0, and would squeeze every real contest into a dot.
_MOST_CARDS_ACROSS = 4


class Scale(NamedTuple):
    low: float
    high: float

    @classmethod
    def of(cls, rows: Sequence[dict[str, Any]]) -> "Scale":
        ends = [end for row in rows for end in _interval(row)]
        high = floor(2 * max(ends) + 1) / 2
        low = min(end for end in ends if end > high - _MOST_CARDS_ACROSS)
        return cls(ceil(2 * low - 1) / 2, high)

    def ticks(self) -> list[dict[str, Any]]:
        halves = range(round(2 * self.low), round(2 * self.high) + 1)
        return [{"cards": half / 2, "at": self._at(half / 2)} for half in halves]

    def marks(self, row: dict[str, Any]) -> dict[str, Any]:
        low, high = _interval(row)
        places = {"low": self._at(low), "mean": self._at(row["adjusted"]), "high": self._at(high)}
        return {**places, "is_below": row["adjusted"] < self.low}

    def _at(self, cards: float) -> str:
        return f"{max(0, 100 * (cards - self.low) / (self.high - self.low)):.2f}%"


def _interval(row: dict[str, Any]) -> tuple[float, float]:
    reach = SURE_ERRORS * row["error"]
    return row["adjusted"] - reach, row["adjusted"] + reach

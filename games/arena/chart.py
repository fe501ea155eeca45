"""Lays out the board's chart, which draws each row's figure with its interval."""

from collections.abc import Sequence
from math import ceil, floor
from typing import Any

from games.charts import Scale
from games.kit.scoring import SURE_ERRORS

Row = dict[str, Any]

# The scale spans at most this many cards. An abandoned run scores near 0, and a scale that reached
# down to it would draw all the other rows in one spot.
_MOST_CARDS_ACROSS = 4


def chart_of(rows: Sequence[Row]) -> dict[str, list[Row]]:
    """Return the chart's `ticks`, and the `rows` with their places in percent of its width."""
    if not rows:
        return {"ticks": [], "rows": []}
    scale = _scale(rows)
    return {
        "ticks": [{"cards": cards, "at": f"{at}%"} for cards, at in scale.ticks()],
        "rows": [row | _places(row, scale) for row in rows],
    }


def _scale(rows: Sequence[Row]) -> Scale:
    """Return a scale that holds the rows' intervals, and begins and ends on a half card."""
    ends = [end for row in rows for end in _interval(row)]
    high = floor(2 * max(ends) + 1) / 2
    low = min(end for end in ends if end > high - _MOST_CARDS_ACROSS)
    return Scale(ceil(2 * low - 1) / 2, high, start=0, end=100, step=0.5)


def _places(row: Row, scale: Scale) -> Row:
    low, high = _interval(row)
    values = {"low": low, "mean": row["adjusted"], "high": high}
    places = {name: f"{scale.at(value)}%" for name, value in values.items()}
    return {**places, "is_below": row["adjusted"] < scale.low}


def _interval(row: Row) -> tuple[float, float]:
    reach = SURE_ERRORS * row["error"]
    return row["adjusted"] - reach, row["adjusted"] + reach

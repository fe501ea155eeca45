"""Where the charts of boards and profiles draw each thing, in the units of their SVGs."""

from collections.abc import Sequence
from datetime import timedelta
from statistics import fmean
from typing import Any

from games.charts import Scale
from games.engine import WINNING_SCORE
from leaderboards.periods import ALL_TIME
from leaderboards.scorecards import DailyValues

# With fewer players, a histogram shows nothing that a list of them does not.
LEAST_FOR_A_HISTOGRAM = 10
_SPAN_CHARTED = timedelta(days=90)
_GAMES_IN_TREND = 7


def histogram_of(counts: Sequence[int], mine: int | None) -> dict[str, Any] | None:
    """Lay out a bar for each score. The score `mine` is marked even if nobody is counted there."""
    shown = [score for score, players in enumerate(counts) if players or score == mine]
    if not shown:
        return None
    scores = range(min(shown[0], 28) // 4 * 4, WINNING_SCORE + 1)
    across, heights = Scale.of_slots(len(scores), 10, 310), Scale(0, max(*counts, 1), 0, 54)
    width = round(0.8 * 300 / len(scores), 1)
    bars = []
    for slot, score in enumerate(scores):
        least = 8 if score == mine else 3 if counts[score] else 1
        height, middle = max(least, round(heights.at(counts[score]))), across.at(slot)
        bars.append(
            {
                "score": score,
                "players": counts[score],
                "x": round(middle - width / 2, 1),
                "middle": middle,
                "y": 70 - height,
                "height": height,
                "style": "mine" if score == mine else "bar" if counts[score] else "none",
            }
        )
    return {
        "bars": bars,
        "width": width,
        "labelled": bars[::4],
        "mine": next((bar for bar in bars if bar["score"] == mine), None),
        "counts": " ".join(f"{score}: {counts[score]}." for score in scores if counts[score]),
    }


def accuracy_over_time(tenths: DailyValues) -> dict[str, Any] | None:
    """Lay out the latest games' accuracy as dots, and the mean of each run of seven as a line."""
    if not tenths.days:
        return None
    recent = tenths.during(ALL_TIME._replace(first=tenths.last_day - _SPAN_CHARTED))
    percents = [value / 10 for _, value in recent.items()]
    lowest = min(75, *percents) // 25 * 25
    up = Scale(int(lowest), 100, 130, 10, step=25 if lowest < 75 else 5)
    across = Scale.of_slots(max(len(percents), _GAMES_IN_TREND), 38, 336)
    dots = [
        {
            "x": across.at(index),
            "y": up.at(percent),
            "trend": up.at(fmean(percents[max(0, index - _GAMES_IN_TREND + 1) : index + 1])),
        }
        for index, percent in enumerate(percents)
    ]
    trend = " ".join(f"{dot['x']},{dot['trend']}" for dot in dots)
    return {
        "dots": dots,
        "trend": trend,
        "area": f"{dots[0]['x']},{up.start} {trend} {dots[-1]['x']},{up.start}",
        "lines": up.ticks(),
        "first_day": recent.first_day,
        "last_day": recent.last_day if len(dots) >= _GAMES_IN_TREND else None,
    }

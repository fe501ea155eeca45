"""Where the review's chart draws each thing, in the units of its SVG."""

from itertools import pairwise
from math import floor
from typing import Any

from games.engine import LAST_ROUND, WINNING_SCORE

_LEFT, _RIGHT, _TOP, _BOTTOM = 28, 332, 10, 140


def chart_of(review: dict[str, Any]) -> dict[str, Any]:
    rounds = review["rounds"]
    lowest = min(each["expected"] for each in rounds)
    step = 4 if lowest >= 28 else 12
    base = step * floor(min(lowest, review["expected_at_start"], 40) / step)

    def x(number: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * number / LAST_ROUND, 1)

    def y(score: float) -> float:
        share = (min(score, WINNING_SCORE) - base) / (WINNING_SCORE - base)
        return float(round(_BOTTOM - (_BOTTOM - _TOP) * share, 1))

    points = [
        {
            "round": each["round"],
            "x": x(each["round"]),
            "before": y(each["expected"] + (each["mistake"] or {}).get("worth", 0)),
            "after": y(each["expected"]),
            "best": y(each["best_reachable"]),
            "is_mistake": bool(each["mistake"]),
        }
        for each in rounds
    ]
    return {
        "points": points,
        "deals": list(pairwise(points)),
        "scores": [(score, y(score)) for score in range(base, WINNING_SCORE + 1, step)],
        "rounds": [(number, x(number)) for number in range(0, LAST_ROUND + 1, 2)],
    }

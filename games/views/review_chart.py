"""Works out the coordinates of the review's chart, in the units of its SVG."""

from itertools import pairwise
from typing import Any

from games.charts import Scale
from games.engine import LAST_ROUND


def chart_of(review: dict[str, Any]) -> dict[str, Any]:
    rounds = review["rounds"]
    lowest = min(review["expected_at_start"], *(each["expected"] for each in rounds))
    across = Scale(low=0, high=LAST_ROUND, start=28, end=332, step=2)
    up = Scale.of_scores(lowest, start=140, end=10)
    points = [
        {
            "x": across.at(each["round"]),
            "before": up.at(each["expected"] + (each["mistake"] or {}).get("worth", 0)),
            "after": up.at(each["expected"]),
            "best": up.at(each["best_reachable"]),
            "is_mistake": bool(each["mistake"]),
        }
        for each in rounds
    ]
    return {
        "points": points,
        "best_line": " ".join(f"{point['x']},{point['best']}" for point in points),
        "outlook_path": "".join(
            f"M{one['x']} {one['after']}L{other['x']} {other['before']}"
            for one, other in pairwise(points)
        ),
        "scores": up.ticks(),
        "rounds": across.ticks(),
    }

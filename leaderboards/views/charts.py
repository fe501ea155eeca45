"""Where the charts draw each thing, in the units of their SVGs."""

from collections.abc import Sequence
from datetime import timedelta
from math import ceil, floor
from statistics import fmean
from typing import Any

from games.engine import WINNING_SCORE
from games.models import Game
from leaderboards.periods import ALL_TIME
from leaderboards.scorecards import DailyValues, skill_of_points

# With fewer players a histogram shows nothing that their rows do not.
LEAST_FOR_A_HISTOGRAM = 10
_SPAN_CHARTED = timedelta(days=90)
_GAMES_IN_TREND = 7


def histogram_of(counts: Sequence[int], mine: int | None) -> dict[str, Any] | None:
    """`mine` is marked even where nobody is counted, as for a guest."""
    shown = [score for score, players in enumerate(counts) if players or score == mine]
    if not shown:
        return None
    first = min(shown[0], 28) // 4 * 4
    width = 300 / (WINNING_SCORE + 1 - first)
    tallest = max(*counts, 1)
    bars = []
    for score in range(first, WINNING_SCORE + 1):
        least = 8 if score == mine else 3 if counts[score] else 1
        height = max(least, round(54 * counts[score] / tallest))
        bars.append(
            {
                "score": score,
                "players": counts[score],
                "x": round(10 + (score - first + 0.1) * width, 1),
                "middle": round(10 + (score - first + 0.5) * width, 1),
                "y": 70 - height,
                "height": height,
                "is_mine": score == mine,
                "is_labelled": score % 4 == 0,
            }
        )
    return {"bars": bars, "width": round(width * 0.8, 1)}


def scores_against_par(games: Sequence[Game]) -> dict[str, Any] | None:
    """Each game's score as a dot, joined to a tick at its deal's par."""
    played = [(game, game.deal) for game in games if game.deal]
    if not played:
        return None
    lowest = min(40, *(min(game.cleared, deal.par) for game, deal in played))
    step = 4 if lowest >= 28 else 12
    base = lowest // step * step

    def y(score: int) -> float:
        return round(130 - 120 * (score - base) / (WINNING_SCORE - base), 1)

    spacing = 300 / max(len(played), 7)
    points = [
        {
            "x": round(30 + spacing * (index + 0.5), 1),
            "score": y(game.cleared),
            "par": y(deal.par),
            "made_par": game.cleared >= deal.par,
        }
        for index, (game, deal) in enumerate(played)
    ]
    scores = [(score, y(score)) for score in range(base, WINNING_SCORE + 1, step)]
    return {"points": points, "scores": scores}


def skill_over_time(points: DailyValues) -> dict[str, Any] | None:
    """The latest games' skill as dots, and a line through the mean of each and those before it."""
    if not points.days:
        return None
    recent = points.during(ALL_TIME._replace(first=points.last_day - _SPAN_CHARTED))
    skills = [skill_of_points(value) for _, value in recent.items()]
    low, high = min(-1, floor(min(skills))), max(1, ceil(max(skills)))

    def y(skill: float) -> float:
        return round(130 - 120 * (skill - low) / (high - low), 1)

    spacing = 300 / max(len(skills), 7)
    dots = [
        {
            "x": round(30 + spacing * (index + 0.5), 1),
            "y": y(skill),
            "trend": y(fmean(skills[max(0, index - _GAMES_IN_TREND + 1) : index + 1])),
        }
        for index, skill in enumerate(skills)
    ]
    return {
        "dots": dots,
        "lines": [(each, y(each)) for each in range(low, high + 1)],
        "first_day": recent.first_day,
        "last_day": recent.last_day,
    }

"""The measures that boards and seasons rank by. Nothing here reads the database or the clock.

To add a measure, subclass `Measure` and list an instance in `MEASURES`. Pages, the API, CSV files
and `audit` find it there.
"""

from datetime import date
from typing import NamedTuple

from leaderboards.measures.base import BonusResult, History, Measure, Result, Row, Standing
from leaderboards.measures.cleared import BestOfTheDay, BotsFirstTries, FirstTries
from leaderboards.measures.skill import MeanAccuracy
from leaderboards.periods import Period, period_of

__all__ = [
    "BEST",
    "BOTS",
    "FIRST",
    "MEASURES",
    "SKILL",
    "Board",
    "BonusResult",
    "History",
    "Measure",
    "Result",
    "Row",
    "Standing",
    "boards_of",
    "day_board",
    "season_measures",
]

FIRST, BEST, BOTS, SKILL = FirstTries(), BestOfTheDay(), BotsFirstTries(), MeanAccuracy()
# In the order of a board's tabs.
MEASURES: dict[str, Measure] = {measure.name: measure for measure in (FIRST, SKILL, BEST, BOTS)}


def season_measures() -> dict[str, Measure]:
    """Return the measures that a season can be ranked by, under the names that seasons use."""
    return {each.season_name: each for each in MEASURES.values() if each.season_name}


class Board(NamedTuple):
    """A ranking of the site's own series. A league sees the same boards among its members."""

    period: Period
    measure: Measure

    @property
    def key(self) -> str:
        return f"{self.period.key}/{self.measure.name}"


def boards_of(day: date) -> list[Board]:
    """Return every board that a result of this day can change."""
    return [Board(period_of(span, day), each) for each in MEASURES.values() for span in each.spans]


def day_board(day: date, *, is_first: bool, is_bot: bool) -> Board:
    """Return the board on which a single game is ranked."""
    return Board(period_of("day", day), (BOTS if is_bot else FIRST) if is_first else BEST)

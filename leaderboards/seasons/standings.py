"""From each player's days to a season's standings. Pure: no database and no clock."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from leaderboards.scorecards import skill_of_points, skill_points

MOST_DAYS_NEEDED = 10


class State(StrEnum):
    # The deal was looked at, and there is no result, or none yet.
    OPENED = "opened"
    VOIDED = "voided"
    # A result that is not among the best days, or whose skill is not measured.
    DROPPED = "dropped"
    COUNTED = "counted"


class Cell(NamedTuple):
    """One player's day. A result comes in as DROPPED, and a measure picks those that count."""

    state: State
    cleared: int | None = None
    skill: float | None = None


Days = Mapping[date, Cell]


class Standing(NamedTuple):
    entrant_id: int
    rank: int
    total: float | None
    days: int
    # Whoever still needs days is ranked after everyone who does not.
    days_needed: int
    cells: Days

    @property
    def leads(self) -> bool:
        return self.rank == 1 and self.total is not None and not self.days_needed


class SeasonMeasure(ABC):
    least_days = 1

    @abstractmethod
    def count(self, results: Days) -> tuple[list[date], float | None]:
        """The days that count, and the total that they make."""


@dataclass
class BestDays(SeasonMeasure):
    best: int

    def count(self, results: Days) -> tuple[list[date], float | None]:
        cleared = {day: cell.cleared or 0 for day, cell in results.items()}
        counted = sorted(cleared, key=lambda day: (-cleared[day], day))[: self.best]
        return counted, sum(cleared[day] for day in counted)


class MeanSkill(SeasonMeasure):
    def __init__(self, days_so_far: int) -> None:
        self.least_days = max(1, min(MOST_DAYS_NEEDED, (days_so_far + 1) // 2))

    def count(self, results: Days) -> tuple[list[date], float | None]:
        points = {day: skill_points(c.skill) for day, c in results.items() if c.skill is not None}
        mean = skill_of_points(round(sum(points.values()) / len(points))) if points else None
        return list(points), mean


def standings_of(measure: SeasonMeasure, days_by_entrant: Mapping[int, Days]) -> list[Standing]:
    """Ties share a rank, and are listed by days played."""
    unranked = []
    for entrant_id, cells in days_by_entrant.items():
        results = {day: cell for day, cell in cells.items() if cell.state is State.DROPPED}
        counted, total = measure.count(results)
        marked = {**cells, **{day: Cell(State.COUNTED, *cells[day][1:]) for day in counted}}
        needed = max(0, measure.least_days - len(counted))
        unranked.append(Standing(entrant_id, 0, total, len(results), needed, marked))
    ranked: list[Standing] = []
    for each in sorted(unranked, key=lambda each: (_merit(each), -each.days, each.entrant_id)):
        is_tie = ranked and _merit(ranked[-1]) == _merit(each)
        ranked.append(each._replace(rank=ranked[-1].rank if is_tie else len(ranked) + 1))
    return ranked


def _merit(standing: Standing) -> tuple[bool, bool, float]:
    return standing.days_needed > 0, standing.total is None, -(standing.total or 0)

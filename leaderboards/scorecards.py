"""Scorecards, which hold a player's first tries day by day. Nothing here reads the database.

Totals and streaks come from a scorecard, so they cost the same after years of play as after a day.
"""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from leaderboards.periods import Period

# No game counts for less, so that one ruined or abandoned game does not decide a month.
WORST_SKILL = -5

MISSED = "."
# A number is written as the character this far above "0", which puts it after MISSED.
_ZERO = ord("0")


class Streaks(NamedTuple):
    current: int
    best: int


class DailyValues(NamedTuple):
    """Whole numbers from 0 up, at most one for each day, written as one character a day.

    >>> values = DailyValues().with_value(date(2026, 3, 4), 9).with_value(date(2026, 3, 1), 7)
    >>> values.marks, values.days, values.total
    ('7..9', 2, 16)
    """

    first_day: date = date.min
    marks: str = ""

    @staticmethod
    def read(first_day: date, marks: str) -> "DailyValues":
        """Read the text that `written_from` gave for the same day."""
        return _trimmed(first_day, marks)

    def written_from(self, day: date) -> str:
        """Write the values as text whose first character stands for `day`."""
        return MISSED * (self.first_day - day).days + self.marks if self.marks else ""

    @property
    def days(self) -> int:
        return len(self.marks) - self.marks.count(MISSED)

    @property
    def total(self) -> int:
        marks = self.marks.replace(MISSED, "")
        return sum(marks.encode() if marks.isascii() else map(ord, marks)) - _ZERO * len(marks)

    @property
    def last_day(self) -> date:
        return self.first_day + timedelta(len(self.marks) - 1)

    @property
    def highest(self) -> int | None:
        return ord(max(self.marks)) - _ZERO if self.marks else None

    def on(self, day: date) -> int | None:
        """Return the day's value, if it has one."""
        index = (day - self.first_day).days
        if 0 <= index < len(self.marks) and self.marks[index] != MISSED:
            return ord(self.marks[index]) - _ZERO
        return None

    def best(self, count: int | None) -> "DailyValues":
        """Keep only the highest `count` values, or all if it is None. Earlier days win ties.

        >>> DailyValues(date(2026, 3, 1), "5.9355").best(3).marks
        '5.9.5'
        """
        if count is None or self.days <= count:
            return self
        lowest = sorted(self.marks)[-count]
        marks = self.marks.translate(dict.fromkeys(range(_ZERO, ord(lowest)), MISSED))
        surplus = len(marks) - marks.count(MISSED) - count
        return _trimmed(self.first_day, MISSED.join(marks.rsplit(lowest, surplus)))

    def days_with(self, value: int) -> int:
        return self.marks.count(_mark(value))

    def items(self) -> Iterator[tuple[date, int]]:
        for index, mark in enumerate(self.marks):
            if mark != MISSED:
                yield self.first_day + timedelta(index), ord(mark) - _ZERO

    def with_value(self, day: date, value: int | None) -> "DailyValues":
        """Return a copy in which the day has this value, or has none if the value is None."""
        first = min(self.first_day, day) if self.marks else day
        marks = MISSED * (self.first_day - first).days + self.marks
        index = (day - first).days
        mark = MISSED if value is None else _mark(value)
        return _trimmed(first, marks[:index].ljust(index, MISSED) + mark + marks[index + 1 :])

    def during(self, period: Period) -> "DailyValues":
        first = max(period.first, self.first_day)
        start, end = (first - self.first_day).days, (period.last - self.first_day).days + 1
        return _trimmed(first, self.marks[start : max(end, 0)])

    def deciding_days(self) -> list[date]:
        """Return the days on which to look for the game that reached the total.

        That game is the last one that added to the total or, if none did, the first one played.
        Two days are returned, because one day's game can be finished after the next day's.
        """
        adding = self.marks.rstrip(MISSED + _mark(0))
        return [
            self.first_day + timedelta(index)
            for index in ((len(adding) - 2, len(adding) - 1) if adding else (0, 1))
            if 0 <= index < len(self.marks) and self.marks[index] != MISSED
        ]

    def streaks(self, earliest_playable: date) -> Streaks:
        """Measure runs of consecutive days. A run is current while it can still be extended."""
        alive_from = max(0, (earliest_playable - self.first_day).days - 1)
        start = self.marks.rfind(MISSED, 0, alive_from + 1) + 1
        alive = self.marks[start:] if alive_from < len(self.marks) else ""
        return Streaks(_longest_run(alive), _longest_run(self.marks))


class Scorecard(NamedTuple):
    """The cards cleared in each day's first try, and its skill in `skill_points`."""

    cleared: DailyValues = DailyValues()
    skill: DailyValues = DailyValues()

    def with_game(self, day: date, cleared: int | None, skill: float | None) -> "Scorecard":
        points = None if skill is None else skill_points(skill)
        return Scorecard(self.cleared.with_value(day, cleared), self.skill.with_value(day, points))


def skill_points(skill: float) -> int:
    """Turn skill into a whole number from 0 up: hundredths of a card above `WORST_SKILL`.

    >>> skill_points(-0.25), skill_points(-38), skill_of_points(475)
    (475, 0, -0.25)
    """
    return max(0, round(100 * (skill - WORST_SKILL)))


def skill_of_points(points: float) -> float:
    return round(points / 100 + WORST_SKILL, 2)


def _mark(value: int) -> str:
    return chr(_ZERO + value)


def _trimmed(first_day: date, marks: str) -> DailyValues:
    if not (kept := marks.lstrip(MISSED)):
        return DailyValues()
    return DailyValues(first_day + timedelta(len(marks) - len(kept)), kept.rstrip(MISSED))


def _longest_run(marks: str) -> int:
    return max(map(len, marks.split(MISSED)))

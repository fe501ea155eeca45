"""Scorecards, which hold a player's first tries day by day. Nothing here reads the database.

Totals and streaks come from a scorecard, so they cost the same after years of play as after a day.
"""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from games.accuracy import accuracy
from leaderboards.periods import Period

# Skill has no lower limit of its own. In a mean of skill, no game counts for less than this.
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
        """Read text that starts on `first_day`, dropping the missed days at both its ends."""
        if not (played := marks.lstrip(MISSED)):
            return DailyValues()
        return DailyValues(first_day + timedelta(len(marks) - len(played)), played.rstrip(MISSED))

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
    def mean(self) -> int | None:
        """The mean of the values, with a half rounded up, or None if there are none."""
        days = self.days
        return (2 * self.total + days) // (2 * days) if days else None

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
        return self.read(self.first_day, MISSED.join(marks.rsplit(lowest, surplus)))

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
        return self.read(first, marks[:index].ljust(index, MISSED) + mark + marks[index + 1 :])

    def during(self, period: Period) -> "DailyValues":
        first = max(period.first, self.first_day)
        start, end = (first - self.first_day).days, (period.last - self.first_day).days + 1
        return self.read(first, self.marks[start : max(end, 0)])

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


class Outcome(NamedTuple):
    """A finished game's figures as whole numbers. The last two are None until it is measured."""

    cleared: int
    # In hundredths of a card above `WORST_SKILL`.
    skill: int | None
    # In tenths of a percent, which is exactly the figure that the game shows.
    accuracy: int | None

    @classmethod
    def of(cls, cleared: int, skill: float | None) -> "Outcome":
        """Make the outcome of a game from its score and its skill in cards.

        >>> tuple(Outcome.of(48, -0.25)), tuple(Outcome.of(3, -38))
        ((48, 475, 993), (3, 0, 6))
        """
        if skill is None:
            return cls(cleared, None, None)
        points = max(0, round(100 * (skill - WORST_SKILL)))
        return cls(cleared, points, round(10 * (accuracy(skill) or 0)))


class Scorecard(NamedTuple):
    """The `Outcome` of each day's daily game, field by field, and the cards of its bonus games."""

    cleared: DailyValues = DailyValues()
    skill: DailyValues = DailyValues()
    accuracy: DailyValues = DailyValues()
    bonus: DailyValues = DailyValues()

    @property
    def score(self) -> DailyValues:
        """Each day's score: the cards cleared in its daily deal and its bonus deals.

        >>> day = date(2026, 3, 1)
        >>> Scorecard(DailyValues(day, "1.23"), bonus=DailyValues(day, "..4")).score.marks
        '1.63'
        """
        marks = list(self.cleared.marks)
        for day, cards in self.bonus.items():
            index = (day - self.cleared.first_day).days
            marks[index] = chr(ord(marks[index]) + cards)
        return self.cleared._replace(marks="".join(marks))

    @property
    def mean_skill(self) -> float | None:
        """The mean skill of the measured games, in cards."""
        days = self.skill.days
        return skill_in_cards(round(self.skill.total / days)) if days else None

    def on(self, day: date) -> Outcome | None:
        if (cleared := self.cleared.on(day)) is None:
            return None
        return Outcome(cleared, self.skill.on(day), self.accuracy.on(day))

    def with_outcome(
        self, day: date, outcome: Outcome | None, bonus: int | None = None
    ) -> "Scorecard":
        """Return a copy in which the day has this outcome, or is missed if that is None."""
        fields = zip(self, (*(outcome or (None, None, None)), bonus), strict=True)
        return Scorecard(*(values.with_value(day, value) for values, value in fields))

    def during(self, period: Period) -> "Scorecard":
        return Scorecard(*(values.during(period) for values in self))


def skill_in_cards(points: int) -> float:
    """Turn the `skill` of an `Outcome` back into cards."""
    return round(points / 100 + WORST_SKILL, 2)


def percent(tenths: int | None) -> float | None:
    """Turn the `accuracy` of an `Outcome`, or a mean of such, back into a percentage."""
    return None if tenths is None else tenths / 10


def _mark(value: int) -> str:
    return chr(_ZERO + value)


def _longest_run(marks: str) -> int:
    return max(map(len, marks.split(MISSED)))

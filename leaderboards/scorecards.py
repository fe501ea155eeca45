"""A player's first tries, day by day. Pure: no database and no clock.

Totals and streaks are read from it, so that they cost the same after years of play as after a day.
"""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from games.engine import WINNING_SCORE
from leaderboards.periods import Period

MISSED = "."
# A score is written as the character this far above it: 0 is "0", and 48 is "`".
_ZERO = ord("0")


class Streaks(NamedTuple):
    current: int
    best: int


@dataclass(frozen=True)
class Scorecard:
    """`scores` has a character a day from `first_day` on, and begins and ends on a played day.

    >>> card = Scorecard().with_score(date(2026, 3, 4), 48).with_score(date(2026, 3, 1), 7)
    >>> card.scores, card.played, card.cleared, card.wins
    ('7..`', 2, 55, 1)
    """

    first_day: date = date.min
    scores: str = ""

    @property
    def played(self) -> int:
        return len(self.scores) - self.scores.count(MISSED)

    @property
    def cleared(self) -> int:
        return sum(self.scores.replace(MISSED, "").encode()) - _ZERO * self.played

    @property
    def wins(self) -> int:
        return self.scores.count(_written(WINNING_SCORE))

    def with_score(self, day: date, score: int | None) -> "Scorecard":
        """None takes the day off the card."""
        first = min(self.first_day, day) if self.scores else day
        scores = MISSED * (self.first_day - first).days + self.scores
        index = (day - first).days
        mark = MISSED if score is None else _written(score)
        return _trimmed(first, scores[:index].ljust(index, MISSED) + mark + scores[index + 1 :])

    def during(self, period: Period) -> "Scorecard":
        first = max(period.first, self.first_day)
        start, end = (first - self.first_day).days, (period.last - self.first_day).days + 1
        return _trimmed(first, self.scores[start : max(end, 0)])

    def deciding_days(self) -> list[date]:
        """The days among whose games is the one that made the total what it is.

        That is the last to clear a card or, if none did, the first. There are two, because a day's
        game can be finished after the next day's.
        """
        if scoring := self.scores.rstrip(MISSED + _written(0)):
            indexes = [len(scoring) - 2, len(scoring) - 1]
        else:
            indexes = [0, 1]
        return [
            self.first_day + timedelta(index)
            for index in indexes
            if 0 <= index < len(self.scores) and self.scores[index] != MISSED
        ]

    def streaks(self, earliest_playable: date) -> Streaks:
        """Runs of consecutive dates. One is current until a day that could extend it is lost."""
        alive_from = max(0, (earliest_playable - self.first_day).days - 1)
        start = self.scores.rfind(MISSED, 0, alive_from + 1) + 1
        alive = self.scores[start:] if alive_from < len(self.scores) else ""
        return Streaks(_longest_run(alive), _longest_run(self.scores))


def _written(score: int) -> str:
    return chr(_ZERO + score)


def _trimmed(first_day: date, scores: str) -> Scorecard:
    if not (kept := scores.lstrip(MISSED)):
        return Scorecard()
    return Scorecard(first_day + timedelta(len(scores) - len(kept)), kept.rstrip(MISSED))


def _longest_run(scores: str) -> int:
    return max(map(len, scores.split(MISSED)))

"""The puzzle rating: Glicko, with each puzzle as an opponent whose rating is fixed."""

import math
from functools import cache
from typing import NamedTuple

# A lead of this many points multiplies the odds of solving by e. That is 400 points for ten times.
_SCALE = 400 / math.log(10)
# Players get puzzles that they solve this often.
TARGET_SHARE = 2 / 3
# Uncertainty never falls below this, so that a rating follows a player who improves.
_LEAST_DEVIATION = 70
# Half of the field misses a puzzle of this difficulty.
_MIDDLE = 1500
# The field mixes weak players and strong, which flattens its odds. This undoes that.
_SPREAD = 1.5


class Rating(NamedTuple):
    """A player's strength, how uncertain it is, and the number of attempts that it rests on.

    >>> Rating().after(Rating().aim, solved=True).points
    1322
    """

    value: float = 1200
    deviation: float = 350
    attempts: int = 0

    @property
    def points(self) -> int:
        return round(self.value)

    @property
    def aim(self) -> int:
        """The difficulty that this player solves two times in three."""
        return round(self.value - _SCALE * _log_odds(TARGET_SHARE))

    def after(self, difficulty: int, *, solved: bool) -> "Rating":
        """Return the rating after a first attempt at a puzzle."""
        expected = 1 / (1 + math.exp((difficulty - self.value) / _SCALE))
        variance = 1 / (self.deviation**-2 + expected * (1 - expected) / _SCALE**2)
        value = self.value + variance / _SCALE * (solved - expected)
        return Rating(value, max(math.sqrt(variance), _LEAST_DEVIATION), self.attempts + 1)


@cache
def difficulty_of(missed_by: int) -> int:
    """Return the rating of a puzzle that this percentage of the field misses.

    >>> difficulty_of(10), difficulty_of(50), difficulty_of(80)
    (927, 1500, 1861)
    """
    return round(_MIDDLE + _SPREAD * _SCALE * _log_odds(min(max(missed_by, 1), 99) / 100))


def _log_odds(share: float) -> float:
    return math.log(share / (1 - share))

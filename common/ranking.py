"""Works out ranks, which ties share, from a sorted list or from counts of players."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple, TypeVar

# Scores are counted one by one and also in bands of this many, so that a rank among
# thousands of different all-time totals is a short sum.
BAND = 64

_Item = TypeVar("_Item")


def ranked(
    best_first: Iterable[_Item], key: Callable[[_Item], object]
) -> Iterator[tuple[int, _Item]]:
    """Yield each item with its rank. Neighbours with equal keys share one.

    >>> list(ranked(["ace", "two", "ten", "four"], key=lambda word: word[0]))
    [(1, 'ace'), (2, 'two'), (2, 'ten'), (4, 'four')]
    """
    ahead = 0
    for _key, tied in groupby(best_first, key):
        rank = ahead + 1
        for item in tied:
            ahead += 1
            yield rank, item


class Rank(NamedTuple):
    """A score's rank among `players`, which includes its own player and `tied` others."""

    rank: int
    tied: int
    players: int


@dataclass(frozen=True)
class ScoreCounts:
    """How many players have each score.

    `by_band` has the total of every band from 1 up. `by_score` has the single scores of band 0,
    and of each band that holds a score to be ranked.
    """

    by_score: Mapping[int, int]
    by_band: Mapping[int, int]

    @classmethod
    def of(cls, by_score: Mapping[int, int]) -> "ScoreCounts":
        by_band: Counter[int] = Counter()
        for score, players in by_score.items():
            if score >= BAND:
                by_band[score // BAND] += players
        return cls(by_score, by_band)

    @property
    def players(self) -> int:
        return self._above(0) + self.by_score.get(0, 0)

    def players_by_score(self, highest: int) -> list[int]:
        """Return how many players have each score from 0 up. The last counts `highest` or more.

        >>> ScoreCounts.of({0: 1, 2: 3, 3: 2, 90: 1}).players_by_score(3)
        [1, 0, 3, 3]
        """
        below = [self.by_score.get(score, 0) for score in range(highest)]
        return [*below, self.players - sum(below)]

    def rank_of(self, score: int) -> int:
        """Return the rank of a score. Ties share a rank.

        >>> [ScoreCounts.of({48: 1, 45: 2, 30: 1}).rank_of(score) for score in (48, 45, 30)]
        [1, 2, 4]
        """
        return 1 + self._above(score)

    def rank_among(self, score: int, *, is_counted: bool = True) -> Rank:
        """Rank a score. One that is not counted, such as a guest's, is ranked as if it were."""
        tied = max(0, self.by_score.get(score, 0) - is_counted)
        return Rank(self.rank_of(score), tied, self.players + (not is_counted))

    def percentile_of(self, score: int, *, is_counted: bool) -> int | None:
        """Return the percentage of the other players who scored less, or None with no others."""
        below = self.players - self._above(score) - self.by_score.get(score, 0)
        others = self.players - is_counted
        return 100 * below // others if others > 0 else None

    def _above(self, score: int) -> int:
        band = score // BAND
        in_band = sum(self.by_score.get(each, 0) for each in range(score + 1, (band + 1) * BAND))
        return in_band + sum(players for each, players in self.by_band.items() if each > band)

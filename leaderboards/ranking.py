"""From results to standings, and from counts to ranks. Pure: no database and no clock."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from games.engine import WINNING_SCORE
from leaderboards.periods import SPANS, Period, period_of

FIRST, BEST, BOTS = BOARD_NAMES = ("first", "best", "bots")

# Scores are counted one by one and also in bands of this many, so that a rank among
# thousands of different all-time totals is a short sum.
BAND = 64


class Board(NamedTuple):
    period: Period
    name: str

    @property
    def key(self) -> str:
        return f"{self.period.key}/{self.name}"


class Result(NamedTuple):
    """A finished game that counts."""

    day: date
    is_first: bool
    cleared: int
    finished_at: datetime
    game_id: UUID


class Standing(NamedTuple):
    """One player's line on one board. Ties are listed by `reached_at`."""

    cleared: int
    reached_at: datetime
    days: int
    wins: int
    game_id: UUID | None


def boards_of(day: date) -> list[Board]:
    """Every board that a result of `day` can touch."""
    totals = [Board(period_of(span, day), name) for span in SPANS for name in (FIRST, BOTS)]
    return [*totals, Board(period_of("day", day), BEST)]


def standings_of(results: Iterable[Result], *, is_bot: bool) -> dict[str, Standing]:
    """One player's standings, by board key."""
    first_tries: dict[Period, list[Result]] = defaultdict(list)
    all_tries: dict[Period, list[Result]] = defaultdict(list)
    for result in results:
        all_tries[period_of("day", result.day)].append(result)
        for span in SPANS if result.is_first else ():
            first_tries[period_of(span, result.day)].append(result)
    standings = {
        Board(period, BOTS if is_bot else FIRST).key: _total(period, tries)
        for period, tries in first_tries.items()
    }
    for period, tries in () if is_bot else all_tries.items():
        best = min(tries, key=lambda result: (-result.cleared, result.finished_at))
        standings[Board(period, BEST).key] = _total(period, [best])
    return standings


def _total(period: Period, results: Sequence[Result]) -> Standing:
    # A game that adds nothing must not move its player down among their ties.
    scoring = [result.finished_at for result in results if result.cleared]
    return Standing(
        cleared=sum(result.cleared for result in results),
        reached_at=max(scoring) if scoring else min(result.finished_at for result in results),
        days=len(results),
        wins=sum(result.cleared == WINNING_SCORE for result in results),
        game_id=results[0].game_id if period.span == "day" else None,
    )


@dataclass(frozen=True)
class Spread:
    """How many players have each score.

    `by_band` covers the bands from 1 up. `by_score` covers band 0, and the bands that are asked of.
    """

    by_score: Mapping[int, int]
    by_band: Mapping[int, int]

    @classmethod
    def of(cls, by_score: Mapping[int, int]) -> "Spread":
        by_band: Counter[int] = Counter()
        for score, players in by_score.items():
            if score >= BAND:
                by_band[score // BAND] += players
        return cls(by_score, by_band)

    @property
    def players(self) -> int:
        return self._above(0) + self.by_score.get(0, 0)

    def rank_of(self, score: int) -> int:
        """Ties share a rank.

        >>> [Spread.of({48: 1, 45: 2, 30: 1}).rank_of(score) for score in (48, 45, 30)]
        [1, 2, 4]
        """
        return 1 + self._above(score)

    def percentile_of(self, score: int, *, is_counted: bool) -> int | None:
        """The share of the other players who cleared fewer cards; None if there are none."""
        below = self.players - self._above(score) - self.by_score.get(score, 0)
        others = self.players - is_counted
        return 100 * below // others if others > 0 else None

    def _above(self, score: int) -> int:
        band = score // BAND
        in_band = sum(self.by_score.get(each, 0) for each in range(score + 1, (band + 1) * BAND))
        return in_band + sum(players for each, players in self.by_band.items() if each > band)


class Streaks(NamedTuple):
    current: int
    best: int


def streaks_of(played: Collection[date], earliest_playable: date) -> Streaks:
    """Runs of consecutive deal dates. One is current until a day that could extend it is lost."""
    one_day = timedelta(days=1)
    run_ending: dict[date, int] = {}
    for day in sorted(played):
        run_ending[day] = run_ending.get(day - one_day, 0) + 1
    alive = [run for day, run in run_ending.items() if day >= earliest_playable - one_day]
    return Streaks(max(alive, default=0), max(run_ending.values(), default=0))

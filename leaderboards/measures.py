"""What a board ranks by. Each measure is one class. Pure: no database and no clock."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime, time
from functools import lru_cache
from typing import NamedTuple
from uuid import UUID

from games.engine import WINNING_SCORE
from leaderboards.periods import SPANS, Period, Span, period_of
from leaderboards.scorecards import Scorecard


class Result(NamedTuple):
    """A finished game that counts."""

    day: date
    is_first: bool
    cleared: int
    finished_at: datetime
    game_id: UUID
    skill: float | None


class History(NamedTuple):
    """What is known of one player: their scorecard, and the results of the days that matter."""

    card: Scorecard
    results: Mapping[date, Sequence[Result]]


class Standing(NamedTuple):
    """One player's result on one board. Higher scores lead, and ties go by `reached_at`."""

    score: int
    reached_at: datetime
    days: int
    wins: int
    game_id: UUID | None


class Measure(ABC):
    name: str
    spans: tuple[Span, ...] = SPANS
    is_for_bots = False

    @abstractmethod
    def standing(self, period: Period, history: History) -> Standing | None: ...


class FirstTries(Measure):
    """Cards cleared in first tries, added up."""

    name = "first"

    def standing(self, period: Period, history: History) -> Standing | None:
        cleared = history.card.cleared.during(period)
        deciding = [
            result
            for day in cleared.deciding_days()
            for result in history.results.get(day, ())
            if result.is_first
        ]
        if not deciding:
            return None
        # A game that adds nothing must not move its player down among their ties.
        scoring = [result.finished_at for result in deciding if result.cleared]
        reached_at = max(scoring) if scoring else min(result.finished_at for result in deciding)
        game_id = deciding[0].game_id if period.span == "day" else None
        wins = cleared.days_with(WINNING_SCORE)
        return Standing(cleared.total, reached_at, cleared.days, wins, game_id)


class BotsFirstTries(FirstTries):
    name = "bots"
    is_for_bots = True


class BestOfTheDay(Measure):
    name = "best"
    spans = ("day",)

    def standing(self, period: Period, history: History) -> Standing | None:
        if not (tries := history.results.get(period.first)):
            return None
        best = min(tries, key=lambda result: (-result.cleared, result.finished_at))
        wins = int(best.cleared == WINNING_SCORE)
        return Standing(best.cleared, best.finished_at, 1, wins, best.game_id)


class MeanSkill(Measure):
    """The mean skill of first tries, in `skill_points`. It stores no wins, which change sooner."""

    name = "skill"
    # Enough that one clean game does not lead, and few enough that a holiday costs nothing.
    LEAST_DAYS: dict[Span, int] = {"week": 3, "month": 5, "all": 10}
    spans = tuple(LEAST_DAYS)

    def days_needed(self, period: Period, card: Scorecard) -> int:
        return max(0, self.LEAST_DAYS[period.span] - card.skill.during(period).days)

    def standing(self, period: Period, history: History) -> Standing | None:
        if self.days_needed(period, history.card):
            return None
        skill = history.card.skill.during(period)
        reached_at = datetime.combine(skill.last_day, time(), UTC)
        return Standing(round(skill.total / skill.days), reached_at, skill.days, 0, None)


FIRST, BEST, BOTS, SKILL = FirstTries(), BestOfTheDay(), BotsFirstTries(), MeanSkill()
MEASURES: dict[str, Measure] = {measure.name: measure for measure in (FIRST, SKILL, BEST, BOTS)}


class Board(NamedTuple):
    """A ranking of the site's own series. A league sees the same boards among its members."""

    period: Period
    measure: Measure

    @property
    def key(self) -> str:
        return f"{self.period.key}/{self.measure.name}"


@lru_cache(maxsize=2048)
def boards_of(day: date) -> tuple[Board, ...]:
    """Every board that a result of `day` can touch."""
    return tuple(
        Board(period_of(span, day), measure)
        for measure in MEASURES.values()
        for span in measure.spans
    )


def day_board(day: date, *, is_first: bool, is_bot: bool) -> Board:
    """Where a game is ranked."""
    return Board(period_of("day", day), (BOTS if is_bot else FIRST) if is_first else BEST)

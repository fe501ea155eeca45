"""What a measure is, and the values that it takes and gives."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from typing import TYPE_CHECKING, NamedTuple
from uuid import UUID

from django.utils.formats import number_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.accuracy import accuracy
from games.engine import WINNING_SCORE
from games.wording import number_text
from leaderboards.periods import SPANS, Period, Span
from leaderboards.scorecards import DailyValues, Scorecard

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class BonusResult(NamedTuple):
    """A finished game on a bonus deal that counts."""

    cleared: int
    finished_at: datetime


class Result(NamedTuple):
    """A finished game on a daily deal that counts, with the bonus games that it led to."""

    day: date
    is_first: bool
    cleared: int
    finished_at: datetime
    game_id: UUID
    skill: float | None
    bonuses: tuple[BonusResult, ...] = ()

    @property
    def bonus(self) -> int | None:
        """The cards cleared in the bonus games, or None if there are none."""
        return sum(each.cleared for each in self.bonuses) if self.bonuses else None


class History(NamedTuple):
    """One player's scorecard, and their results on the days that decide their ties."""

    card: Scorecard
    results: Mapping[date, Sequence[Result]]


class Standing(NamedTuple):
    """What is stored of a player on a board. Higher scores lead, and ties go by `reached_at`."""

    score: int
    reached_at: datetime
    days: int
    wins: int
    game_id: UUID | None
    # The part of the score that was cleared in bonus deals.
    bonus: int = 0


@dataclass(slots=True)
class Row:
    """A player on a board, as pages, the API and CSV files show them.

    A row starts from a stored standing. `selectors.boards` then fills in its rank and `is_me`,
    and lets the measure complete it.
    """

    player_id: int
    # A guest has no name.
    player: str | None
    standing: Standing
    # The figure that the board is ranked by.
    score: float
    # Cards cleared in daily deals, and in bonus deals.
    cleared: int
    bonus: int
    days: int
    wins: int
    game: UUID | None
    skill: float | None
    accuracy: float | None
    rank: int = 0
    is_me: bool = False

    @classmethod
    def of(cls, player_id: int, name: str | None, standing: Standing, skill: float | None) -> "Row":
        """Make the row of a board of cards cleared. `skill` is that of the standing's game."""
        score, _reached_at, days, wins, game, bonus = standing
        figures = (score, score - bonus, bonus, days, wins, game, skill, accuracy(skill))
        return cls(player_id, name, standing, *figures)


class Column(NamedTuple):
    """A column of a board's page: its heading, and a function that writes a row's cell."""

    heading: "StrOrPromise"
    text: Callable[[Row], str]


# Translators: A column of a leaderboard: the number of days played.
DAYS = Column(_("Days"), lambda row: number_text(row.days))
WINS = Column(_("Wins"), lambda row: number_text(row.wins))


class Measure(ABC):
    """A way to rank players, with its arithmetic, its wording and its audit.

    A measure takes a whole number from each day's first try, and combines those into a score.
    A subclass needs only a `name`, a `label`, `score` and `naive_score`.
    """

    # Its name in addresses and in the API. At most 9 characters fit in a stored board's key.
    name: str
    label: "StrOrPromise"
    # Its name among a season's rules, or nothing if seasons cannot be ranked by it.
    season_name = ""
    # What the form for a season says of it.
    season_help: "StrOrPromise" = ""
    spans: tuple[Span, ...] = SPANS
    wrong_span: "StrOrPromise" = _("This board does not cover such a period.")
    is_for_bots = False
    # The days that a player needs to be on a board, where one is not enough.
    least_days: Mapping[Span, int] = {}
    # Whether a season counts only each player's best days.
    counts_best_days = False
    # Whether a game has no value until the analysis worker has measured its skill.
    needs_skill = False
    # Whether rows need `complete_row`, whose scorecards cost a page one more query.
    shows_scorecard = True

    # Arithmetic

    def values(self, card: Scorecard) -> DailyValues:
        """Return the part of a scorecard that this measure ranks by."""
        return card.cleared

    @abstractmethod
    def score(self, values: DailyValues) -> int | None:
        """Combine daily values into a score from 0 up, or None if they make no score."""

    def standing(self, period: Period, history: History) -> Standing | None:
        """Work out a player's standing on this measure's board, or None if they are not on it."""
        values = self.values(history.card).during(period)
        if values.days < self.least_days.get(period.span, 1):
            return None
        return Standing(self.score(values) or 0, _midnight(values.last_day), values.days, 0, None)

    def may_change(self, before: Scorecard, after: Scorecard) -> bool:
        """Say whether standings need working out again after a scorecard has been refreshed."""
        return self.values(before) != self.values(after)

    def season_least_days(self, closed_days: int) -> int:
        """Return the days that a player needs to be ranked in a season, once so many are over."""
        return 1

    # Figures and wording

    def figure(self, score: int) -> float:
        """Turn a score, or one day's value, into the number that the API and CSV files give."""
        return score

    def text(self, score: int) -> str:
        """Write a score, or one day's value, for players."""
        return number_text(score)

    def complete_row(self, row: Row, card: Scorecard) -> None:
        """Set a row's figures, given its player's scorecard for the board's period."""
        row.score = self.figure(row.standing.score)
        row.cleared, row.bonus = card.cleared.total, card.bonus.total
        row.wins = card.cleared.days_with(WINNING_SCORE)

    def csv_columns(self, span: Span) -> tuple[str, ...]:
        """Return the fields of `Row` that a CSV file has after those that every board has."""
        return ("score",)

    def columns(self, span: Span) -> list[Column]:
        """Return the columns of a board's page. The last is the one that it is ranked by."""
        return [DAYS, Column(self.label, lambda row: number_format(row.score))]

    def explanation(self, span: Span) -> str:
        """Return what a board's page says about how it is ranked, if anything."""
        return ""

    def season_rule(self, best: int | None) -> str:
        """Say how a season is ranked."""
        return gettext("Ranked by: %(measure)s.") % {"measure": self.label}

    # The audit, which shares no arithmetic with the methods above

    def naive_value(self, cleared: int, skill: float | None) -> int | None:
        """Return the value of one game, or None if it has none."""
        return cleared

    @abstractmethod
    def naive_score(self, values: Sequence[int]) -> int | None:
        """Work out `score` from a plain list of values, in the most obvious way."""

    def naive_standing(self, period: Period, results: Sequence[Result]) -> Standing | None:
        """Work out `standing` from all of a player's results in the period."""
        values = {
            each.day: value
            for each in results
            if each.is_first and (value := self.naive_value(each.cleared, each.skill)) is not None
        }
        if len(values) < self.least_days.get(period.span, 1):
            return None
        score = self.naive_score(list(values.values())) or 0
        return Standing(score, _midnight(max(values)), len(values), 0, None)


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)

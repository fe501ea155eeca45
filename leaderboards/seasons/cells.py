"""An entrant's days, and the ranks that entrants' totals earn. Nothing here reads the database."""

from collections.abc import Iterable, Mapping
from datetime import date
from operator import itemgetter
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from common.ranking import ranked
from leaderboards.scorecards import Outcome, Scorecard


class State(TextChoices):
    """What became of one player's day."""

    # They looked at a sealed deal.
    OPENED = "opened", _("Opened, no result")
    # Translators: Said of a game that has been ruled not to count.
    VOIDED = "voided", _("Voided")
    UNMEASURED = "unmeasured", _("Being measured")
    DROPPED = "dropped", _("Not among the best days")
    COUNTED = "counted"


class Record(NamedTuple):
    """All of one entrant's days in a season."""

    # The results that stand.
    card: Scorecard = Scorecard()
    # The other days, by ISO date: a voided game's `Outcome`, or None for a deal only opened.
    uncounted: Mapping[str, Outcome | None] = {}

    def outcome(self, day: date) -> Outcome | None:
        """Return the figures of the day's game, whether it stands or was voided."""
        voided = self.uncounted.get(day.isoformat())
        return Outcome(*voided) if voided else self.card.on(day)

    def with_day(
        self,
        day: date,
        outcome: Outcome | None,
        *,
        is_voided: bool = False,
        is_opened: bool = False,
    ) -> "Record":
        """Return a copy in which this is all that is known of the day."""
        standing = None if is_voided else outcome
        uncounted = dict(self.uncounted)
        uncounted.pop(day.isoformat(), None)
        if standing is None and (outcome or is_opened):
            uncounted[day.isoformat()] = outcome
        return Record(self.card.with_outcome(day, standing), uncounted)


class SeasonRow(NamedTuple):
    """An entrant in a season's standings.

    `rank_rows` fills in `rank` and `days_needed`. The last three fields cost more to read, so only
    the rows that are shown get them, from `with_details`.
    """

    entrant_id: int
    player_id: int | None
    score: int | None
    days: int
    days_measured: int
    is_withdrawn: bool
    rank: int = 0
    # It is at least 1 for everyone who is not ranked, including those who have withdrawn.
    days_needed: int = 0
    # A former player has no name.
    name: str | None = None
    has_left: bool = False
    record: Record = Record()

    @property
    def is_ranked(self) -> bool:
        return not self.days_needed


def rank_rows(rows: Iterable[SeasonRow], least_days: int) -> list[SeasonRow]:
    """Rank entrants. Ties share a rank, and are listed by days played.

    Those who are short of days come after the ranked players, and those who withdrew come last.
    """

    def merit(row: SeasonRow) -> tuple[bool, bool, int]:
        minus_score = 1 if row.score is None else -row.score
        return row.is_withdrawn, row.days_measured < least_days, minus_score

    best_first = sorted((merit(each), -each.days, each) for each in rows)
    return [
        row._replace(
            rank=rank, days_needed=max(int(row.is_withdrawn), least_days - row.days_measured)
        )
        for rank, (_merit, _days, row) in ranked(best_first, key=itemgetter(0))
    ]

"""The measure that ranks by the quality of a player's choices, which players see as accuracy."""

from collections.abc import Mapping, Sequence
from math import floor

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.accuracy import accuracy
from games.wording import percent_text
from leaderboards.measures.base import DAYS, WINS, Column, Measure, Row
from leaderboards.periods import Span
from leaderboards.scorecards import DailyValues, Scorecard

_MOST_DAYS_A_SEASON_ASKS = 10


class MeanAccuracy(Measure):
    """The mean accuracy of first tries.

    Scores and daily values are in tenths of a percent, as they are shown, so equal figures tie.
    """

    name = season_name = "skill"
    label = _("Accuracy")
    season_help = _("How good each player’s choices were, whatever cards came.")
    # These are enough that one clean game does not lead, and few enough to allow a holiday.
    least_days: Mapping[Span, int] = {"week": 3, "month": 5, "all": 10}
    spans = tuple(least_days)
    wrong_span = _("Accuracy is ranked over a week, a month or all time, not over one day.")
    needs_skill = True

    def values(self, card: Scorecard) -> DailyValues:
        return card.accuracy

    def score(self, values: DailyValues) -> int | None:
        return values.mean

    def season_least_days(self, closed_days: int) -> int:
        return max(1, min(_MOST_DAYS_A_SEASON_ASKS, (closed_days + 1) // 2))

    def figure(self, score: int) -> float:
        return score / 10

    def text(self, score: int) -> str:
        return percent_text(self.figure(score), 1)

    def complete_row(self, row: Row, card: Scorecard) -> None:
        super().complete_row(row, card)
        row.skill, row.accuracy = card.mean_skill, row.score

    def csv_columns(self, span: Span) -> tuple[str, ...]:
        return ("skill", "accuracy")

    def columns(self, span: Span) -> list[Column]:
        return [DAYS, WINS, Column(self.label, lambda row: percent_text(row.accuracy, 1))]

    def explanation(self, span: Span) -> str:
        days = self.least_days[span]
        return ngettext(
            "The average of a player’s games. Play %(days)d day to be on this board.",
            "The average of a player’s games. Play %(days)d days to be on this board.",
            days,
        ) % {"days": days}

    def season_rule(self, best: int | None) -> str:
        least = gettext(
            "To be ranked, play half of the days that are over. Ten days are always enough."
        )
        return gettext("Ranked by accuracy.") + " " + least

    def naive_value(self, cleared: int, skill: float | None) -> int | None:
        shown = accuracy(skill)
        return None if shown is None else round(10 * shown)

    def naive_score(self, values: Sequence[int]) -> int | None:
        return floor(sum(values) / len(values) + 0.5) if values else None

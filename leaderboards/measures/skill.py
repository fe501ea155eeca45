"""The measure that ranks by the quality of a player's choices, which players see as accuracy."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from leaderboards.measures.base import DAYS, WINS, Column, Measure
from leaderboards.periods import Span
from leaderboards.scorecards import (
    WORST_SKILL,
    DailyValues,
    Scorecard,
    skill_of_points,
    skill_points,
)
from leaderboards.wording import accuracy_text

_MOST_DAYS_A_SEASON_ASKS = 10


class MeanSkill(Measure):
    """The mean skill of first tries. Its scores and daily values are in `skill_points`."""

    name = season_name = "skill"
    label = _("Accuracy")
    season_help = _("How good each player’s choices were, whatever cards came.")
    # These are enough that one clean game does not lead, and few enough to allow a holiday.
    least_days: Mapping[Span, int] = {"week": 3, "month": 5, "all": 10}
    spans = tuple(least_days)
    wrong_span = _("Accuracy is ranked over a week, a month or all time, not over one day.")
    needs_skill = True
    csv_columns = ("skill", "accuracy")

    def values(self, card: Scorecard) -> DailyValues:
        return card.skill

    def score(self, values: DailyValues) -> int | None:
        return round(values.total / values.days) if values.days else None

    def season_least_days(self, closed_days: int) -> int:
        return max(1, min(_MOST_DAYS_A_SEASON_ASKS, (closed_days + 1) // 2))

    def figure(self, score: int) -> float:
        return skill_of_points(score)

    def skill_of(self, score: int) -> float:
        return skill_of_points(score)

    def text(self, score: int, *, is_short: bool = False) -> str:
        return accuracy_text(skill_of_points(score), 0 if is_short else 1)

    def columns(self, span: Span) -> list[Column]:
        return [DAYS, WINS, Column(self.label, lambda row: accuracy_text(row.skill, 1))]

    def explanation(self, span: Span) -> str:
        days = self.least_days[span]
        return ngettext(
            "Play %(days)d day to be on this board. No game counts below %(worst)s.",
            "Play %(days)d days to be on this board. No game counts below %(worst)s.",
            days,
        ) % {"days": days, "worst": accuracy_text(WORST_SKILL)}

    def season_rule(self, best: int | None) -> str:
        return gettext("Ranked by accuracy.")

    def season_explanation(self) -> str:
        return gettext(
            "To be ranked, play half of the days that are over, or ten. "
            "No game counts below %(worst)s."
        ) % {"worst": accuracy_text(WORST_SKILL)}

    def naive_value(self, cleared: int, skill: float | None) -> int | None:
        return None if skill is None else skill_points(skill)

    def naive_score(self, values: Sequence[int]) -> int | None:
        return round(sum(values) / len(values)) if values else None

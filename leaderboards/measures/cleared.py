"""The measures that rank by cards cleared."""

from collections.abc import Sequence

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.engine import WINNING_SCORE
from games.wording import number_text, percent_text
from leaderboards.measures.base import (
    DAYS,
    WINS,
    BonusResult,
    Column,
    History,
    Measure,
    Result,
    Standing,
)
from leaderboards.periods import Period, Span
from leaderboards.scorecards import DailyValues, Scorecard

_ACCURACY = Column(_("Accuracy"), lambda row: percent_text(row.accuracy))
# Translators: A column of a leaderboard: the cards cleared from the table, 48 in a won game.
_CLEARED = Column(_("Cleared"), lambda row: number_text(row.standing.score))
_DEALS_WON = Column(
    # Translators: A narrow column of a day's leaderboard: its daily and bonus deals that were won.
    _("Deals won"),
    # A day ends at the first deal that is not won, so its score tells how many were.
    lambda row: number_text(row.standing.score // WINNING_SCORE),
)


class _CardsCleared(Measure):
    """Cards cleared in daily and bonus deals, added up. Among equals, the earliest is listed first.

    A season ranks by `values`, which are the daily deals' alone.
    """

    shows_scorecard = False

    def score(self, values: DailyValues) -> int:
        return values.total

    def standing(self, period: Period, history: History) -> Standing | None:
        cleared = history.card.cleared.during(period)
        bonus = history.card.bonus.during(period).total
        deciding = [
            result
            for day in cleared.deciding_days()
            for result in history.results.get(day, ())
            if result.is_first
        ]
        if not deciding:
            return None
        # A game that adds nothing must not move its player down among their ties.
        games: list[Result | BonusResult] = [*deciding]
        games += [game for result in deciding for game in result.bonuses]
        scoring = [game.finished_at for game in games if game.cleared]
        reached_at = max(scoring) if scoring else min(result.finished_at for result in deciding)
        game_id = deciding[0].game_id if period.span == "day" else None
        wins = cleared.days_with(WINNING_SCORE)
        return Standing(cleared.total + bonus, reached_at, cleared.days, wins, game_id, bonus)

    def may_change(self, before: Scorecard, after: Scorecard) -> bool:
        # These standings also depend on games' ids and times, which no scorecard holds.
        return True

    def csv_columns(self, span: Span) -> tuple[str, ...]:
        return ("accuracy", "bonus", "score") if span == "day" else ("bonus", "score")

    def columns(self, span: Span) -> list[Column]:
        return [_ACCURACY, _DEALS_WON, _CLEARED] if span == "day" else [DAYS, WINS, _CLEARED]

    def naive_score(self, values: Sequence[int]) -> int:
        return sum(values)

    def naive_standing(self, period: Period, results: Sequence[Result]) -> Standing | None:
        if not (counted := self._counted(results)):
            return None
        bonuses = [game for result in counted for game in result.bonuses]
        games: list[Result | BonusResult] = [*counted, *bonuses]
        scoring = [game.finished_at for game in games if game.cleared]
        return Standing(
            score=sum(game.cleared for game in games),
            reached_at=max(scoring) if scoring else min(result.finished_at for result in counted),
            days=len(counted),
            wins=sum(result.cleared == WINNING_SCORE for result in counted),
            game_id=counted[0].game_id if period.span == "day" else None,
            bonus=sum(game.cleared for game in bonuses),
        )

    def _counted(self, results: Sequence[Result]) -> list[Result]:
        return [result for result in results if result.is_first]


class FirstTries(_CardsCleared):
    """The cards that people cleared in their first tries."""

    name = "first"
    label = _("Cards cleared")
    season_name = "cleared"
    season_help = _("Each player’s best days, added up.")
    counts_best_days = True

    def explanation(self, span: Span) -> str:
        if span == "day":
            return gettext(
                "A player’s first game of the day counts, and so do the bonus deals that each win "
                "opens. Equal scores share a place."
            )
        return gettext(
            "Each day’s first game and bonus deals are added up. Equal totals share a place."
        )

    def season_rule(self, best: int | None) -> str:
        if best == 1:
            return gettext("Each player’s best day counts.")
        return ngettext(
            "Each player’s best %(best)d day counts.",
            "Each player’s best %(best)d days count.",
            best or 0,
        ) % {"best": best}


class BotsFirstTries(_CardsCleared):
    """The cards that bots cleared in their first tries."""

    name = "bots"
    label = _("Bots")
    is_for_bots = True

    def explanation(self, span: Span) -> str:
        return gettext("Bots are programs that play the same deal. They are ranked apart.")


class BestOfTheDay(_CardsCleared):
    """Each person's best game of one day, retries included. No page shows it."""

    name = "best"
    label = "Best of the day"
    spans = ("day",)
    wrong_span = _("Only a day has a best board. Totals count each day’s first game.")

    def csv_columns(self, span: Span) -> tuple[str, ...]:
        return ("accuracy",)

    def standing(self, period: Period, history: History) -> Standing | None:
        if not (tries := history.results.get(period.first)):
            return None
        best = min(tries, key=lambda result: (-result.cleared, result.finished_at))
        wins = int(best.cleared == WINNING_SCORE)
        return Standing(best.cleared, best.finished_at, 1, wins, best.game_id)

    def _counted(self, results: Sequence[Result]) -> list[Result]:
        best = sorted(results, key=lambda result: (-result.cleared, result.finished_at))[:1]
        return [result._replace(bonuses=()) for result in best]

"""The figures and limits that the kit shares with a site's arena. Not part of its interface."""

from math import sqrt
from typing import TYPE_CHECKING, NamedTuple

from games.engine import LAST_ROUND, MAX_MOVES, RULE_SETS, WINNING_SCORE, Deck, Log, Rules

if TYPE_CHECKING:
    from games.solver.skill import Skill

# A bot's skill is measured on fewer shuffles than a person's, since over many games the noise of
# sampling cancels.
SAMPLES = 64
# A lead of this many standard errors is taken as real. Two would not do, since people try many
# versions and keep the best: the luckiest of 50 equal ones is ahead by about 2.2.
SURE_ERRORS = 3
# This limit keeps a whole game, with its deals, within the longest log that the engine reads.
MOST_MOVES_A_ROUND = MAX_MOVES // (LAST_ROUND + 1) - 1


class Totals(NamedTuple):
    """Sums over games. Skill is in hundredths of a card, so that pooling them is exact.

    >>> both = Totals.of_game(48, -0.5).plus(Totals.of_game(30, -1.5))
    >>> both.mean_cleared, both.wins, both.mean_skill, both.error
    (39.0, 1, -1.0, 0.5)
    """

    games: int = 0
    cleared: int = 0
    wins: int = 0
    skill: int = 0
    skill_squared: int = 0

    @classmethod
    def of_game(cls, cleared: int, skill: float) -> "Totals":
        hundredths = round(100 * skill)
        return cls(1, cleared, int(cleared == WINNING_SCORE), hundredths, hundredths**2)

    def plus(self, other: "Totals") -> "Totals":
        return Totals(*(own + added for own, added in zip(self, other, strict=True)))

    def shifted(self, hundredths: int) -> "Totals":
        """Return the totals of the same games, had each one's skill been this much higher."""
        squares = self.skill_squared + 2 * hundredths * self.skill + self.games * hundredths**2
        return self._replace(skill=self.skill + self.games * hundredths, skill_squared=squares)

    @property
    def mean_cleared(self) -> float:
        return self.cleared / self.games

    @property
    def mean_skill(self) -> float:
        return self.skill / self.games / 100

    @property
    def error(self) -> float:
        """The standard error of the mean skill, which needs at least two games."""
        spread = self.games * self.skill_squared - self.skill**2
        return sqrt(spread / (self.games - 1)) / self.games / 100

    def adjusted(self, rules: str) -> float:
        """Return the mean of cards cleared, with the luck of the deals removed."""
        return RULE_SETS[rules].reference_mean + self.mean_skill

    def floor(self, rules: str) -> float:
        """Return the low end of the interval around `adjusted`, by which the arena ranks."""
        return self.adjusted(rules) - SURE_ERRORS * self.error


def score_game(deck: Deck, moves: Log, rules: Rules, key: str) -> tuple[Totals, "Skill"]:
    """Measure one game, and return its totals and its skill round by round."""
    # Imported late, since a web process reads `Totals` and must not load Numba.
    from games.solver.skill import measure_skill

    skill = measure_skill(deck, moves, rules, key, samples=SAMPLES)
    return Totals.of_game(sum(move.kind == "x" for move in moves), skill.total), skill

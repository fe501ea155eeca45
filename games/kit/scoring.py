"""The figures and limits that the kit shares with a site's arena. Not part of its interface."""

from math import sqrt
from typing import TYPE_CHECKING, NamedTuple

from games.engine import LAST_ROUND, MAX_MOVES, RULE_SETS, WINNING_SCORE, Deck, Log, Rules

if TYPE_CHECKING:
    from games.solver.skill import Skill

# Fewer than for one person's game: over many games the noise of sampling cancels.
SAMPLES = 64
# Standard errors that chance does not explain. Two would not do, since people try many versions
# and keep the best: the luckiest of 50 equal ones is ahead by about 2.2.
SURE_ERRORS = 3
# So that a whole game, with its deals, is a log that the engine reads.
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

    @property
    def mean_cleared(self) -> float:
        return self.cleared / self.games

    @property
    def mean_skill(self) -> float:
        return self.skill / self.games / 100

    @property
    def error(self) -> float:
        """The standard error of the mean skill. It takes two games."""
        spread = self.games * self.skill_squared - self.skill**2
        return sqrt(spread / (self.games - 1)) / self.games / 100

    def adjusted(self, rules: str) -> float:
        """The mean of cards cleared, with the luck of the deals removed."""
        return RULE_SETS[rules].reference_mean + self.mean_skill

    def floor(self, rules: str) -> float:
        """The least that `adjusted` can be taken to be, which is what the arena ranks by."""
        return self.adjusted(rules) - SURE_ERRORS * self.error


def score_game(deck: Deck, moves: Log, rules: Rules, key: str) -> tuple[Totals, "Skill"]:
    # Imported late, since a web process reads `Totals` and must not load Numba.
    from games.solver.skill import measure_skill

    skill = measure_skill(deck, moves, rules, key, samples=SAMPLES)
    return Totals.of_game(sum(move.kind == "x" for move in moves), skill.total), skill

"""Works out how much better scouting explains a player's results than honest play does.

The evidence is wins against the odds. On a deal that needs no luck, good honest play wins, so a
win counts only if it came despite bad choices. That is how a solver's line looks, since it makes
moves that are right only for the cards to come. On an older deal, every win counts.
"""

from collections.abc import Sequence
from typing import NamedTuple

# At most this many first tries are weighed.
RECENT_GAMES = 28
FLAG_ODDS = 10_000

# On a deal that needs no luck, a win is against the odds if its skill is this or less.
RECKLESS_SKILL = -1.5
# These are the shares of such deals that are won so by a scout with a solver, and by an honest
# player. The second is over twice the share of any simulated player, to give the benefit of doubt.
_SCOUT_WINS_RECKLESSLY, _HONEST_WINS_RECKLESSLY = 0.8, 0.1

# On an older deal, a scout knows a winning line but may slip in playing it.
_SCOUT_WINS = 0.95
# A deal's win rate is a fallible player's. The best honest players win about this many times as
# often, and everyone is taken to be one of them.
_STRONGEST_GAIN = 1.3
# An honest player's chance is kept within these, so that one freak result proves nothing.
_LEAST_WINS, _MOST_WINS = 0.05, 0.9


class FirstTry(NamedTuple):
    """A player's first game on a deal, with what is needed to weigh it."""

    # How often the fallible blind player wins the deal.
    win_rate: float
    won: bool
    needs_no_luck: bool = False
    skill: float = 0

    @property
    def is_against_the_odds(self) -> bool:
        return self.won and (not self.needs_no_luck or self.skill <= RECKLESS_SKILL)

    @property
    def chances(self) -> tuple[float, float]:
        """A scout's chance of winning this deal against the odds, and an honest player's."""
        if self.needs_no_luck:
            return _SCOUT_WINS_RECKLESSLY, _HONEST_WINS_RECKLESSLY
        return _SCOUT_WINS, min(max(_STRONGEST_GAIN * self.win_rate, _LEAST_WINS), _MOST_WINS)


class Evidence(NamedTuple):
    """The latest `games` results are `odds` times as likely from a scout as from honest play.

    That is not the chance that the player scouts, which also depends on how many players do.
    """

    odds: float
    games: int
    # How many of the games were won against the odds, and how many an honest player might win so.
    wins: int
    expected_wins: float

    @property
    def is_flagged(self) -> bool:
        return self.odds >= FLAG_ODDS


def weigh(first_tries: Sequence[FirstTry]) -> Evidence:
    """Return the evidence in a player's first tries, which are given newest first.

    Scouting may have begun at any time, so this is the latest run of games with the highest odds.
    With nothing against the player, that run is empty and the odds are 1.

    >>> weigh([FirstTry(0.2, won=True)] * 8 + [FirstTry(0.6, won=False)] * 20).is_flagged
    True
    """
    strongest = run = Evidence(1.0, 0, 0, 0.0)
    for game in first_tries[:RECENT_GAMES]:
        (scout, honest), won = game.chances, game.is_against_the_odds
        ratio = scout / honest if won else (1 - scout) / (1 - honest)
        run = Evidence(run.odds * ratio, run.games + 1, run.wins + won, run.expected_wins + honest)
        if run.odds > strongest.odds:
            strongest = run
    return strongest

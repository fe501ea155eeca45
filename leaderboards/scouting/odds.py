"""How much better scouting explains a player's wins than honest play does. Pure: no database."""

from collections.abc import Sequence
from typing import NamedTuple

# The most first tries that are weighed.
RECENT_GAMES = 28
FLAG_ODDS = 10_000
# A scout knows a winning line, but may slip in playing it.
_SCOUT_WINS = 0.95
# Win rates are a fallible player's. The best honest ones win about this much more often, up to
# this rate, and everyone is given that benefit.
_STRONGEST_GAIN = 1.3
_STRONGEST_WINS = 0.9
# No daily deal is this hard. It keeps one freak win from counting as proof.
_LEAST_WINS = 0.05


class FirstTry(NamedTuple):
    # How often the fallible blind player wins the deal.
    win_rate: float
    won: bool


class Evidence(NamedTuple):
    """The latest `games` results are `odds` times as likely from a scout as from honest play.

    That is not the chance that the player scouts, which also depends on how many players do.
    """

    odds: float
    games: int
    wins: int
    # What the strongest honest player would win of those games.
    expected_wins: float

    @property
    def is_flagged(self) -> bool:
        return self.odds >= FLAG_ODDS


def weigh(first_tries: Sequence[FirstTry]) -> Evidence:
    """The evidence in a player's first tries, given newest first.

    Scouting may have begun at any time, so this is the latest run of games with the highest odds.
    With nothing against the player, that run is empty and the odds are 1.

    >>> weigh([FirstTry(0.2, won=True)] * 8 + [FirstTry(0.6, won=False)] * 20).is_flagged
    True
    """
    strongest = run = Evidence(1.0, 0, 0, 0.0)
    for win_rate, won in first_tries[:RECENT_GAMES]:
        honest = min(max(_STRONGEST_GAIN * win_rate, _LEAST_WINS), _STRONGEST_WINS)
        ratio = _SCOUT_WINS / honest if won else (1 - _SCOUT_WINS) / (1 - honest)
        run = Evidence(run.odds * ratio, run.games + 1, run.wins + won, run.expected_wins + honest)
        if run.odds > strongest.odds:
            strongest = run
    return strongest

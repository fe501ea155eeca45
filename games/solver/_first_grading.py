"""How release 1.1 graded a deal: by how often a fallible player wins it.

The numbered deals below `deals.FIRST_PICKED_NUMBER` keep the grades and pars that this gives, and
the benchmark of daily deals uses it to pick deals as that release did.
"""

from typing import NamedTuple

import numpy as np

from games.engine import WINNING_SCORE, Deck, Log, Position, Rules, deck_of_seed
from games.solver._kernels.compiling import Ints
from games.solver._packing import pack_cards
from games.solver._players import BlindPlayer, before_opening, careless_scores, random_stream

# How often the fallible player wins a deal of each grade.
_WIN_RATES = {"easy": (0.50, 0.85), "medium": (0.25, 0.50), "hard": (0.08, 0.25)}
_MOST_CARELESS_WINS = 0.05
# The fallible player must lead careless play by this many cards.
_LEAST_LEAD = 5.0
# Most deals are hopeless, and a few games show it.
_SCREENING_GAMES = 12
GAMES = 1000


class Grading(NamedTuple):
    """A win by the fallible player, the deal's grade, and that player's mean score as par."""

    solution: Log
    difficulty: str
    par: int


def grade(seed: str, rules: Rules, fallible: BlindPlayer) -> Grading | None:
    """Grade a seed's deal, or return None if thought seldom wins it or carelessness does well."""
    deck = deck_of_seed(seed)
    if scores(fallible, deck, rules, _SCREENING_GAMES).max() < WINNING_SCORE:
        return None
    opening = Position.opening(deck, rules)
    careless = careless_scores(opening, GAMES, random_stream(seed))
    if _win_rate(careless) > _MOST_CARELESS_WINS or careless.mean() > WINNING_SCORE - _LEAST_LEAD:
        return None
    games = scores(fallible, deck, rules, GAMES)
    wins = _win_rate(games)
    difficulty = next((name for name, (low, high) in _WIN_RATES.items() if low <= wins < high), "")
    if not difficulty or games.mean() < careless.mean() + _LEAST_LEAD:
        return None
    return Grading(_a_win(fallible, opening), difficulty, round(games.mean()))


def scores(player: BlindPlayer, deck: Deck, rules: Rules, games: int) -> Ints:
    """Return the player's final scores in that many games of one deck."""
    stocks = np.tile(np.array(pack_cards(deck), np.int64), (games, 1))
    return player.scores_after_dealing(before_opening(deck, rules), stocks)


def _win_rate(games: Ints) -> float:
    return float(np.mean(games == WINNING_SCORE))


def _a_win(player: BlindPlayer, opening: Position) -> Log:
    while True:
        score, moves = player.play_game(opening)
        if score == WINNING_SCORE:
            return moves

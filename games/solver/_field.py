"""The field of unlike simulated players that tries out candidate deals, many deals at a time.

Decks are rows of packed cards. Every result follows from the decks alone, never from a clock.
"""

from collections.abc import Sequence
from itertools import permutations

import numpy as np

from games.engine import PACK, PILES, STRICT, WINNING_SCORE, Rules
from games.solver._kernels.compiling import Floats, Ints
from games.solver._kernels.habits import Habits
from games.solver._players import (
    EARLY,
    FALLIBILITY,
    LATE,
    RULE_OF_THUMB,
    BlindPlayer,
    HabitPlayer,
    before_opening,
    reference_player,
    weights_by_row,
)

Player = BlindPlayer | HabitPlayer

# The simulated players always fill the leftmost gap, and a person may fill any. Dealing the same
# cards to the piles in another order has the effect of preferring another gap. A row of this
# array reorders a deck in that way, and the first row leaves it as it is.
_PILE_ORDERS = np.array(
    [
        [first + pile for first in range(0, len(PACK), len(PILES)) for pile in order]
        for order in permutations(PILES)
    ]
)
ALL_ORDERS = len(_PILE_ORDERS)

# A player with this much noise differs from the reference only on close calls.
_CLOSE_CALL_NOISE = 0.45
# The games in each stage of the quick close-call test, all of which must be won. Most deals fail
# in the first stage, and never reach the second.
_CLOSE_CALL_STAGES = (2, 8)
# Holding a card back before the last draw seldom gains more cards than this.
_GAINED_BY_HOLDING = 2

# Sensible players take the move that clears most this round, and differ in how they break a tie.
_SENSIBLE = (
    RULE_OF_THUMB,
    Habits(attention=1, rank_worth=0, ace_worth=0.1),
    Habits(attention=1, rank_worth=0, ace_worth=0),
)
# Ordinary players are sensible ones who now and then move a card without thinking.
_ORDINARY = tuple(habits._replace(attention=0.85) for habits in _SENSIBLE)
_HASTY = (
    RULE_OF_THUMB._replace(attention=0.5),
    Habits(attention=0.5, rank_worth=0, ace_worth=0),
    # This one moves an ace whenever it can, whatever else would clear.
    Habits(attention=0.7, rank_worth=0.01, ace_worth=10),
)
# Single rounds are also tried by strong players, who overlook some of what the blind player values.
# These are each one's noise, and a 1 for each of the `Weights` that it notices.
_STRONG = (
    (0.5, (1, 1, 0, 1, 0, 1, 1, 0)),
    (0.8, (0, 1, 1, 0, 1, 1, 0, 1)),
    (1.2, (1, 0, 1, 1, 1, 0, 1, 1)),
    (2.0, (1, 1, 1, 0, 0, 0, 1, 1)),
)
# Beside them are blind players who notice everything, with this much noise.
_ROUND_NOISES = (1.5, 3, 6, 12)
_HABIT_GAMES = ALL_ORDERS

# The rule of thumb wins an easy deal this often, and sensible players a hard one this seldom.
_LEAST_EASY_WINS, _MOST_HARD_WINS = 0.75, 0.15
# The fallible player wins a hard deal less often than this.
_MOST_FALLIBLE_WINS = 0.85

# Par is the score that ordinary players reach in this share of their games. The promise is a
# half, and the rest is a margin for people who play unlike any of them.
_PAR_MET = 0.6


def scores(player: Player, decks: Ints, rules: Rules, games: int = 1) -> Ints:
    """Return the player's scores: a row for each deck, and a column for each game.

    The first game is on the deck as it is, and the others are on its other pile orders in turn.
    """
    # A stride of 7 varies the first pile within a few games, and still visits all 24 orders.
    orders = _PILE_ORDERS[7 * np.arange(games) % ALL_ORDERS]
    stocks = np.ascontiguousarray(decks[:, orders]).reshape(-1, len(PACK))
    final = player.scores_after_dealing(before_opening(PACK, rules), stocks)
    return final.reshape(len(decks), games)


def likely_to_need_no_luck(decks: Ints, rules: Rules) -> Ints:
    """Return the indexes of the decks that the reference wins and that pass a close-call test."""
    # A player who never holds a card back is three times as quick, so that one goes first.
    without_holding = scores(reference_player(STRICT), decks, rules)
    kept: Ints = np.flatnonzero(without_holding >= WINNING_SCORE - _GAINED_BY_HOLDING)
    kept = kept[scores(reference_player(rules), decks[kept], rules).ravel() == WINNING_SCORE]
    player = BlindPlayer(rules, noise=_CLOSE_CALL_NOISE)
    for games in _CLOSE_CALL_STAGES:
        kept = kept[(scores(player, decks[kept], rules, games) == WINNING_SCORE).all(axis=1)]
    return kept


def grade_of(deck: Ints, rules: Rules) -> str:
    """Return a deck's grade, which says how hard its right choices are to see.

    The rule of thumb wins an easy deal. A hard one nearly always needs a move that clears less than
    another, and a strong but fallible player often misses a choice in it. Any other is medium.
    """
    wins = _games_of(_SENSIBLE, deck, rules, _HABIT_GAMES) == WINNING_SCORE
    by_rule_of_thumb = wins[0]
    if by_rule_of_thumb[0]:
        return "easy" if by_rule_of_thumb.mean() >= _LEAST_EASY_WINS else "medium"
    if wins.mean() >= _MOST_HARD_WINS:
        return "medium"
    return "hard" if fallible_wins(deck, rules) < _MOST_FALLIBLE_WINS else "medium"


def fallible_wins(deck: Ints, rules: Rules) -> float:
    """Return a quick estimate of how often the strong but fallible player wins a deck."""
    games = scores(BlindPlayer(rules, noise=FALLIBILITY), deck[None], rules, 2 * ALL_ORDERS)
    return float(np.mean(games == WINNING_SCORE))


def par_of(deck: Ints, rules: Rules) -> int:
    """Return the highest score that the rule of thumb, and most ordinary games, reach."""
    games = _games_of(_ORDINARY, deck, rules, 10 * ALL_ORDERS)
    by_rule_of_thumb = scores(HabitPlayer(RULE_OF_THUMB), deck[None], rules).item()
    return int(min(np.quantile(games, 1 - _PAR_MET, method="lower"), by_rule_of_thumb))


def merits(decks: Ints, rules: Rules) -> Floats:
    """Return how well each deck ranks the field. Higher is better.

    A deck gains as sensible players finish ahead of hasty ones, and loses as players tie.
    """

    def spread(kind: Sequence[Habits]) -> Floats:
        games = [scores(HabitPlayer(habits), decks, rules, _HABIT_GAMES) for habits in kind]
        return _shares(np.hstack(games))

    sensible, ordinary, hasty = map(spread, (_SENSIBLE, _ORDINARY, _HASTY))
    return 2 * _ahead(sensible, hasty) - _tie(sensible, sensible) - 2 * _tie(ordinary, ordinary)


def round_players(rules: Rules) -> tuple[list[BlindPlayer], list[Habits]]:
    """Return the field that tries out a single round: those who weigh plays, and those with habits.

    It is wider than the field for deals: from strong players to one who never thinks.
    """
    weighing = [_strong_player(rules, *settings) for settings in _STRONG]
    weighing += [BlindPlayer(rules, noise=noise) for noise in _ROUND_NOISES]
    return weighing, [*_SENSIBLE, *_ORDINARY, *_HASTY, RULE_OF_THUMB._replace(attention=0)]


def _games_of(players: Sequence[Habits], deck: Ints, rules: Rules, games: int) -> Ints:
    """Return a row of scores on one deck for each player."""
    return np.vstack([scores(HabitPlayer(habits), deck[None], rules, games) for habits in players])


def _strong_player(rules: Rules, noise: float, noticed: Sequence[int]) -> BlindPlayer:
    return BlindPlayer(rules, noise=noise, weights=weights_by_row(EARLY, LATE) * np.array(noticed))


def _shares(games: Ints) -> Floats:
    """Return the share of each row's games that ended on each score, from 0 to 48."""
    shares: Floats = (games[:, :, None] == np.arange(WINNING_SCORE + 1)).mean(axis=1)
    return shares


def _tie(one: Floats, other: Floats) -> Floats:
    """Return the chance that a score from `one` equals a score from `other`."""
    tie: Floats = (one * other).sum(axis=1)
    return tie


def _ahead(one: Floats, other: Floats) -> Floats:
    """Return the chance that a score from `one` is higher than a score from `other`."""
    ahead: Floats = (one * (other.cumsum(axis=1) - other)).sum(axis=1)
    return ahead

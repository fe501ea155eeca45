"""Picking a deal that thought can win and carelessness cannot."""

import datetime
import hmac
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

import numpy as np

from games.engine import WINNING_SCORE, Deck, Log, Position, Rules, deck_of_seed
from games.engine.shuffle import seed_of_number
from games.solver._kernels.compiling import Ints
from games.solver._packing import pack_cards
from games.solver._players import (
    FALLIBILITY,
    BlindPlayer,
    before_opening,
    careless_scores,
    random_stream,
)

__all__ = ["PickedDeal", "grade_number", "pick_deal", "simulated_scores"]

# How often the fallible player wins a deal of each grade.
_WIN_RATES = {"easy": (0.50, 0.85), "medium": (0.25, 0.50), "hard": (0.08, 0.25)}
_GRADE_OF_WEEKDAY = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")
_MOST_CARELESS_WINS = 0.05
# Cards by which the fallible player must lead: a deal where all reach 46 would rank nobody.
_LEAST_LEAD = 5.0
# Most candidates are hopeless, and a few games show it.
_SCREENING_GAMES = 12
_GRADING_GAMES = 1000


class PickedDeal(NamedTuple):
    """`solution` is a win by the fallible blind player, and `par` is its mean score."""

    seed: str
    deck: Deck
    solution: Log
    difficulty: str
    par: int
    simulated_scores: list[int]

    @property
    def win_rate(self) -> float:
        return self.simulated_scores[WINNING_SCORE] / _GRADING_GAMES


def pick_deal(secret: str, day: datetime.date, rules: Rules) -> PickedDeal:
    """The first of the day's candidates that is a fair test of the weekday's grade."""
    messages = (f"{day.isoformat()}:{rules.name}:{number}".encode() for number in count())
    seeds = (hmac.new(secret.encode(), message, "sha256").hexdigest() for message in messages)
    return _first_fair_deal(seeds, rules, _GRADE_OF_WEEKDAY[day.weekday()])


def grade_number(number: int, rules: Rules) -> PickedDeal | None:
    """A numbered deal's grade and par, if it is as fair a test as a daily deal."""
    player = BlindPlayer(rules, noise=FALLIBILITY)
    return _try_seed(seed_of_number(number), rules, _WIN_RATES, player)


def simulated_scores(deck: Deck, rules: Rules) -> list[int]:
    """How many of a good but fallible player's blind games end on each score, from 0 to 48."""
    scores = _scores(BlindPlayer(rules, noise=FALLIBILITY), deck, rules, _GRADING_GAMES)
    return [int(games) for games in np.bincount(scores, minlength=WINNING_SCORE + 1)]


def _first_fair_deal(seeds: Iterable[str], rules: Rules, difficulty: str) -> PickedDeal:
    player = BlindPlayer(rules, noise=FALLIBILITY)
    return next(filter(None, (_try_seed(seed, rules, [difficulty], player) for seed in seeds)))


def _try_seed(
    seed: str, rules: Rules, grades: Iterable[str], player: BlindPlayer
) -> PickedDeal | None:
    deck = deck_of_seed(seed)
    if _scores(player, deck, rules, _SCREENING_GAMES).max() < WINNING_SCORE:
        return None
    opening = Position.opening(deck, rules)
    careless = careless_scores(opening, _GRADING_GAMES, random_stream(seed))
    if _win_rate(careless) > _MOST_CARELESS_WINS or careless.mean() > WINNING_SCORE - _LEAST_LEAD:
        return None
    sensible = _scores(player, deck, rules, _GRADING_GAMES)
    wins = _win_rate(sensible)
    grade = next((g for g in grades if _WIN_RATES[g][0] <= wins < _WIN_RATES[g][1]), None)
    if grade is None or sensible.mean() < careless.mean() + _LEAST_LEAD:
        return None
    solution, par = _a_win(player, opening), round(sensible.mean())
    return PickedDeal(seed, deck, solution, grade, par, simulated_scores(deck, rules))


def _scores(player: BlindPlayer, deck: Deck, rules: Rules, games: int) -> Ints:
    stocks = np.tile(np.array(pack_cards(deck), np.int64), (games, 1))
    return player.scores_after_dealing(before_opening(deck, rules), stocks)


def _win_rate(scores: Ints) -> float:
    return float(np.mean(scores == WINNING_SCORE))


def _a_win(player: BlindPlayer, opening: Position) -> Log:
    while True:
        score, moves = player.play_game(opening)
        if score == WINNING_SCORE:
            return moves

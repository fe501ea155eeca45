"""Picks deals that need no luck: play every choice well, and you win.

docs/solver.md describes the method. No clock plays a part, so the same secret, date and rules
always give the same deal.
"""

import datetime
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import NamedTuple

import numpy as np

from games.engine import WINNING_SCORE, Deck, Log, Rules, deck_of_seed
from games.engine.shuffle import seed_of_number
from games.solver import _field, _first_grading
from games.solver._candidates import daily_seeds, decks_of_daily_seeds
from games.solver._kernels.compiling import Ints
from games.solver._packing import pack_cards
from games.solver._players import FALLIBILITY, BlindPlayer
from games.solver._promise import flawless_win

__all__ = ["PickedDeal", "grade_number", "pick_deal", "simulated_scores"]

GRADES = ("easy", "medium", "hard")
GRADE_OF_WEEKDAY = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")
# Release 1.1 graded the numbered deals below this, in its own way, and they keep those grades.
FIRST_PICKED_NUMBER = 1_000_000

# These three bound the work of picking a deal. One batch is nearly always enough.
_CANDIDATES_A_BATCH = 30_000
_MOST_BATCHES = 4
_MOST_CHECKED_A_BATCH = 20
# Candidates are shuffled and screened this many at a time, which keeps the memory small.
_SCREENED_AT_ONCE = 2000
# A practice deal ranks nobody, so it is the best of fewer candidates than a daily one.
_NUMBERS_A_BLOCK = 2000


class PickedDeal(NamedTuple):
    """A deal with what is known of it.

    `solution` is a winning line that a player could find without seeing the stock.
    `simulated_scores` counts a fallible player's games by their score, from 0 to 48.
    """

    seed: str
    deck: Deck
    solution: Log
    difficulty: str
    par: int
    simulated_scores: list[int]

    @property
    def win_rate(self) -> float:
        """The share of its games that the fallible player wins."""
        return self.simulated_scores[WINNING_SCORE] / sum(self.simulated_scores)


class Shortlist(NamedTuple):
    """The candidates that passed the quick tests, with the packed deck of each."""

    seeds: list[str]
    decks: Ints

    @classmethod
    def of(cls, seeds: Sequence[str], decks: Ints, rules: Rules) -> "Shortlist":
        kept = _field.likely_to_need_no_luck(decks, rules)
        return cls([seeds[index] for index in kept], decks[kept])

    def best(self, difficulty: str, rules: Rules) -> PickedDeal | None:
        """Return the deal of this grade that keeps the promise and ranks the field best, if any."""
        graded = np.flatnonzero([_field.grade_of(deck, rules) == difficulty for deck in self.decks])
        ranked = graded[np.argsort(-_field.merits(self.decks[graded], rules), kind="stable")]
        checked = (_checked(self.seeds[index], rules) for index in ranked)
        return next(filter(None, islice(checked, _MOST_CHECKED_A_BATCH)), None)


def pick_deal(secret: str, day: datetime.date, rules: Rules) -> PickedDeal:
    """Pick the day's deal: the best of its candidates that needs no luck and has the day's grade.

    If no batch of candidates has one, the deal has another grade. It always keeps the promise.
    """
    wanted, shortlists = GRADE_OF_WEEKDAY[day.weekday()], []
    for shortlist in islice(_shortlists(secret, day, rules), _MOST_BATCHES):
        if deal := shortlist.best(wanted, rules):
            return deal
        shortlists.append(shortlist)
    others = (each.best(grade, rules) for each in shortlists for grade in GRADES if grade != wanted)
    if deal := next(filter(None, others), None):
        return deal
    raise RuntimeError(f"No candidate for {day} can be won without luck under {rules.name} rules.")


def pick_numbers(rules: Rules, per_grade: int) -> Iterator[tuple[int, PickedDeal]]:
    """Yield that many numbered deals of each grade, each the best in its block of numbers."""
    missing = Counter(dict.fromkeys(GRADES, per_grade))
    blocks = count(FIRST_PICKED_NUMBER, _NUMBERS_A_BLOCK)
    while missing.total():
        first = next(blocks)
        numbers = {seed_of_number(n): n for n in range(first, first + _NUMBERS_A_BLOCK)}
        decks = np.array([pack_cards(deck_of_seed(seed)) for seed in numbers], np.int64)
        shortlist = Shortlist.of(list(numbers), decks, rules)
        for grade in GRADES:
            if missing[grade] and (deal := shortlist.best(grade, rules)):
                missing[grade] -= 1
                yield numbers[deal.seed], deal


def grade_number(number: int, rules: Rules) -> PickedDeal | None:
    """Return a numbered deal with its grade and par, or None if it is no fair test of play.

    From `FIRST_PICKED_NUMBER` on, a fair test is one that needs no luck, as a daily deal does.
    """
    seed = seed_of_number(number)
    deck = deck_of_seed(seed)
    if number >= FIRST_PICKED_NUMBER:
        return _checked(seed, rules)
    grading = _first_grading.grade(seed, rules, BlindPlayer(rules, noise=FALLIBILITY))
    return PickedDeal(seed, deck, *grading, simulated_scores(deck, rules)) if grading else None


def simulated_scores(deck: Deck, rules: Rules) -> list[int]:
    """Count 1,000 games of a good but fallible blind player by their score, from 0 to 48."""
    player = BlindPlayer(rules, noise=FALLIBILITY)
    scores = _first_grading.scores(player, deck, rules, _first_grading.GAMES)
    return [int(games) for games in np.bincount(scores, minlength=WINNING_SCORE + 1)]


def _shortlists(secret: str, day: datetime.date, rules: Rules) -> Iterator[Shortlist]:
    """Yield a shortlist for each batch of the day's candidates."""
    for first in count(0, _CANDIDATES_A_BATCH):
        parts = []
        for start in range(first, first + _CANDIDATES_A_BATCH, _SCREENED_AT_ONCE):
            seeds = daily_seeds(secret, day, rules, range(start, start + _SCREENED_AT_ONCE))
            parts.append(Shortlist.of(seeds, decks_of_daily_seeds(seeds), rules))
        yield Shortlist(
            [seed for part in parts for seed in part.seeds],
            np.vstack([part.decks for part in parts]),
        )


def _checked(seed: str, rules: Rules) -> PickedDeal | None:
    """Shuffle a seed with the engine, and return its deal if that keeps the promise."""
    deck = deck_of_seed(seed)
    if not (solution := flawless_win(deck, rules)):
        return None
    packed = np.array(pack_cards(deck), np.int64)
    difficulty, par = _field.grade_of(packed, rules), _field.par_of(packed, rules)
    return PickedDeal(seed, deck, solution, difficulty, par, simulated_scores(deck, rules))

"""Picks deals that need no luck: play every choice well, and you win.

docs/solver.md describes the method. No clock plays a part, so the same secret, date and rules
always give the same deal.
"""

import datetime
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import count, islice, product
from typing import NamedTuple

import numpy as np

from games.engine import WINNING_SCORE, Deck, Log, Position, Rules, deck_of_seed
from games.engine.shuffle import seed_of_number
from games.solver import BONUS_DEALS, _field
from games.solver._candidates import daily_seeds, decks_of_daily_seeds
from games.solver._kernels.compiling import Ints
from games.solver._packing import pack_cards
from games.solver._players import FALLIBILITY, BlindPlayer, before_opening, reference_player
from games.solver._promise import needs_no_luck

__all__ = ["PickedDeal", "grade_number", "pick_bonus_deals", "pick_deal", "simulated_scores"]

GRADES = ("easy", "medium", "hard")
GRADE_OF_WEEKDAY = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")
# Graded practice deals have numbers from here up, so that a small number is a plain shuffle.
FIRST_PICKED_NUMBER = 1_000_000

# These three bound the work of picking a deal.
_CANDIDATES_A_BATCH = 30_000
_MOST_BATCHES = 7
_MOST_PROOFS_A_BATCH = 20
# The search ends as soon as it has a proven deal that ranks the field this well.
_ENOUGH_MERIT = 0.1
# A day's bonus deals come from its candidates from this number on, which no daily deal reaches.
_FIRST_BONUS_CANDIDATE = 1_000_000
# They are the hardest in at least and at most this many batches.
_LEAST_BONUS_BATCHES, _MOST_BONUS_BATCHES = 4, 10
# The fallible player wins each bonus deal at least this much less often than the one before.
_LEAST_STEP = 0.03
# Candidates are shuffled and screened this many at a time, which keeps the memory small.
_SCREENED_AT_ONCE = 2000
# A practice deal ranks nobody, so it is the best of fewer candidates than a daily one.
_NUMBERS_A_BLOCK = 10_000
_SIMULATED_GAMES = 1000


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
    """The candidates that passed the quick tests, with the packed deck and the grade of each."""

    seeds: list[str]
    decks: Ints
    grades: list[str]

    @classmethod
    def of(cls, seeds: Sequence[str], decks: Ints, rules: Rules) -> "Shortlist":
        kept = _field.likely_to_need_no_luck(decks, rules)
        grades = [_field.grade_of(deck, rules) for deck in decks[kept]]
        return cls([seeds[index] for index in kept], decks[kept], grades)

    def best(
        self, grade: str, rules: Rules, to_beat: float = -math.inf
    ) -> tuple[float, str] | None:
        """Return the merit and seed of the best proven deal of a grade, if it beats `to_beat`."""
        graded = np.flatnonzero([each == grade for each in self.grades])
        seeds = [self.seeds[index] for index in graded]
        ranked = sorted(zip(_field.merits(self.decks[graded], rules), seeds, strict=True))[::-1]
        for merit, seed in ranked[:_MOST_PROOFS_A_BATCH]:
            if merit > to_beat and needs_no_luck(deck_of_seed(seed), rules):
                return merit, seed
        return None


def pick_deal(secret: str, day: datetime.date, rules: Rules) -> PickedDeal:
    """Pick the day's deal: the best of its candidates that needs no luck and has the day's grade.

    If no batch of candidates has one, the deal has another grade. It always keeps the promise.
    """
    wanted, shortlists = GRADE_OF_WEEKDAY[day.weekday()], []
    merit, seed = -math.inf, ""
    for shortlist in islice(_shortlists(secret, day, rules), _MOST_BATCHES):
        shortlists.append(shortlist)
        merit, seed = shortlist.best(wanted, rules, merit) or (merit, seed)
        if merit >= _ENOUGH_MERIT:
            break
    if seed:
        return _described(seed, rules)
    for shortlist, grade in product(shortlists, GRADES):
        if grade != wanted and (other := shortlist.best(grade, rules)):
            return _described(other[1], rules)
    raise RuntimeError(f"No candidate for {day} can be won without luck under {rules.name} rules.")


def pick_bonus_deals(
    secret: str, day: datetime.date, rules: Rules, daily_win_rate: float = 1.0
) -> list[PickedDeal]:
    """Pick the day's bonus deals, in the order of play. Each is harder than the one before.

    They are the proven deals that the fallible player wins least often, and none is easy. The
    search goes on, within its bound, until the first is also harder than the daily deal.
    """
    candidates: list[tuple[float, str]] = []
    ladder: list[PickedDeal] = []
    proven = cache(lambda seed: _if_proven(seed, rules))
    shortlists = _shortlists(secret, day, rules, _FIRST_BONUS_CANDIDATE)
    for batches, shortlist in enumerate(islice(shortlists, _MOST_BONUS_BATCHES), start=1):
        candidates += [
            (_field.fallible_wins(deck, rules), seed)
            for seed, deck, grade in zip(*shortlist, strict=True)
            if grade != "easy"
        ]
        if batches >= _LEAST_BONUS_BATCHES:
            ladder = _ladder(filter(None, (proven(seed) for _, seed in sorted(candidates))))
            if ladder and ladder[0].win_rate < daily_win_rate:
                break
    if not ladder:
        raise RuntimeError(f"{day} has too few bonus candidates under {rules.name} rules.")
    return ladder


def pick_fresh_deal(secret: str, rules: Rules) -> PickedDeal:
    """Pick a deal of any grade that needs no luck, with far less work than a daily one takes."""
    for first in range(0, _MOST_BATCHES * _CANDIDATES_A_BATCH, _SCREENED_AT_ONCE):
        for seed in _screened(secret, datetime.date.min, rules, first).seeds:
            if deal := _if_proven(seed, rules):
                return deal
    raise RuntimeError(f"No candidate can be won without luck under {rules.name} rules.")


def _ladder(deals: Iterable[PickedDeal]) -> list[PickedDeal]:
    """Return the first `BONUS_DEALS` deals that differ enough in hardness, the easiest first."""
    steps: list[PickedDeal] = []
    for deal in deals:
        if all(abs(deal.win_rate - each.win_rate) >= _LEAST_STEP for each in steps):
            steps.append(deal)
        if len(steps) == BONUS_DEALS:
            return sorted(steps, key=lambda each: -each.win_rate)
    return []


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
            if missing[grade] and (best := shortlist.best(grade, rules)):
                missing[grade] -= 1
                yield numbers[best[1]], _described(best[1], rules)


def grade_number(number: int, rules: Rules) -> PickedDeal | None:
    """Return a numbered deal with its grade and par, or None if it may need luck."""
    return _if_proven(seed_of_number(number), rules)


def simulated_scores(deck: Deck, rules: Rules) -> list[int]:
    """Count 1,000 games of a good but fallible blind player by their score, from 0 to 48."""
    stocks = np.tile(np.array(pack_cards(deck), np.int64), (_SIMULATED_GAMES, 1))
    player = BlindPlayer(rules, noise=FALLIBILITY)
    scores = player.scores_after_dealing(before_opening(deck, rules), stocks)
    return [int(games) for games in np.bincount(scores, minlength=WINNING_SCORE + 1)]


def _shortlists(
    secret: str, day: datetime.date, rules: Rules, first_number: int = 0
) -> Iterator[Shortlist]:
    """Yield a shortlist for each batch of the day's candidates."""
    for first in count(first_number, _CANDIDATES_A_BATCH):
        starts = range(first, first + _CANDIDATES_A_BATCH, _SCREENED_AT_ONCE)
        parts = [_screened(secret, day, rules, start) for start in starts]
        yield Shortlist(
            [seed for part in parts for seed in part.seeds],
            np.vstack([part.decks for part in parts]),
            [grade for part in parts for grade in part.grades],
        )


def _screened(secret: str, day: datetime.date, rules: Rules, first: int) -> Shortlist:
    seeds = daily_seeds(secret, day, rules, range(first, first + _SCREENED_AT_ONCE))
    return Shortlist.of(seeds, decks_of_daily_seeds(seeds), rules)


def _if_proven(seed: str, rules: Rules) -> PickedDeal | None:
    return _described(seed, rules) if needs_no_luck(deck_of_seed(seed), rules) else None


def _described(seed: str, rules: Rules) -> PickedDeal:
    """Return the deal of a seed that is proven to need no luck."""
    deck = deck_of_seed(seed)
    _, solution = reference_player(rules).play_game(Position.opening(deck, rules))
    packed = np.array(pack_cards(deck), np.int64)
    difficulty, par = _field.grade_of(packed, rules), _field.par_of(packed, rules)
    return PickedDeal(seed, deck, solution, difficulty, par, simulated_scores(deck, rules))

"""Checks the daily deals' promise, beside deals picked as release 1.1 picked them.

The ties, leads, grades and pars are judged by players that had no part in the picking.
"""

import argparse
import datetime
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from itertools import combinations
from random import Random

import numpy as np
from numpy.typing import NDArray

from benchmarks.independent import CAREFUL, HASTY, ORDINARY, Person
from benchmarks.sampling import mean_and_error
from games.engine import DEAL, RULE_SETS, STANDARD, WINNING_SCORE, Position, Rules, deck_of_seed
from games.solver import _first_grading
from games.solver._candidates import daily_seeds
from games.solver._players import FALLIBILITY, BlindPlayer, reference_player
from games.solver._playouts import is_as_good
from games.solver._rounds import after
from games.solver.deals import GRADE_OF_WEEKDAY, GRADES, PickedDeal, pick_deal, simulated_scores

FIRST_MONDAY = datetime.date(2027, 1, 4)
GAMES_PER_PLAYER = 4
FIRST_DEAL = "from benchmarks.daily_deals import *; deal_of_day(0, STANDARD)"


def deal_of_day(number: int, rules: Rules) -> PickedDeal:
    return pick_deal("benchmark", FIRST_MONDAY + datetime.timedelta(number), rules)


def earlier_deal_of_day(number: int, rules: Rules) -> PickedDeal:
    """Pick as release 1.1 did: the first candidate that its grading gives the weekday's grade."""
    day, player = FIRST_MONDAY + datetime.timedelta(number), BlindPlayer(rules, noise=FALLIBILITY)
    for seed in daily_seeds("benchmark", day, rules, range(20_000)):
        grading = _first_grading.grade(seed, rules, player)
        if grading and grading.difficulty == GRADE_OF_WEEKDAY[day.weekday()]:
            deck = deck_of_seed(seed)
            return PickedDeal(seed, deck, *grading, simulated_scores(deck, rules))
    raise RuntimeError(f"No candidate for {day} has the weekday's grade.")


def scores(players: Sequence[Person], deal: PickedDeal, rules: Rules) -> NDArray[np.int64]:
    """Return a row of scores for each player. One who never slips plays only once."""
    random, games = Random(deal.seed), range(GAMES_PER_PLAYER if players[0].lapses else 1)
    return np.array([[each.play(deal.deck, rules, random)[0] for _ in games] for each in players])


def tie_rate(rows: NDArray[np.int64]) -> float:
    return float(np.mean([one[:, None] == other for one, other in combinations(rows, 2)]))


def wins_with_every_mark(deal: PickedDeal, rules: Rules) -> bool:
    """Play a game that takes, in each round, any play that a review accepts as good."""
    random, reference = Random(deal.seed), reference_player(rules)
    position = Position.opening(deal.deck, rules)
    while position.stock:
        model, ends = after(position, reference.play_round(position)), _ends_of_round(position)
        random.shuffle(ends)
        good = (end for end in ends if end == model or is_as_good(end, model))
        position = next(good, model).play(DEAL)
    return reference.play_game(position)[0] == WINNING_SCORE


def _ends_of_round(position: Position) -> list[Position]:
    """List the tables left by taking every discard, and using any gaps in any way or not at all."""
    while discards := position.discards():
        position = position.play(discards[0])
    moves = [m for m in position.legal_moves() if m.kind == "m" and position.piles[m.source][1:]]
    further = (end for move in moves for end in _ends_of_round(position.play(move)))
    return list(dict.fromkeys([position, *further]))


def measure(deal: PickedDeal, rules: Rules) -> dict[str, float]:
    careful, ordinary, hasty = (scores(each, deal, rules) for each in (CAREFUL, ORDINARY, HASTY))
    # This noise is the picker's own, but its random numbers here are not.
    close = _first_grading.scores(BlindPlayer(rules, noise=0.3), deal.deck, rules, 200)
    flawless, _ = reference_player(rules).play_game(Position.opening(deal.deck, rules))
    thumb_wins = float(careful[0, 0] == WINNING_SCORE)
    return {
        "the reference wins": flawless == WINNING_SCORE,
        "a player with noise 0.3 wins": float(np.mean(close == WINNING_SCORE)),
        "a player that gets every mark wins": wins_with_every_mark(deal, rules),
        "two careful players tie": tie_rate(careful),
        "two ordinary players tie": tie_rate(ordinary),
        "a careful player beats a hasty one": float(np.mean(careful > hasty.ravel())),
        "a hasty player beats a careful one": float(np.mean(careful < hasty.ravel())),
        "an ordinary player meets par": float(np.mean(ordinary >= deal.par)),
        f"the rule of thumb wins {deal.difficulty} deals": thumb_wins,
    }


def report(title: str, deals: Sequence[PickedDeal], rules: Rules) -> None:
    print(title)
    days = [measure(deal, rules) for deal in deals]
    for name in dict.fromkeys(name for day in days for name in day):
        shares = [day[name] for day in days if name in day]
        print(f"  {name}: {mean_and_error(shares, '.1%')}, on its worst day {min(shares):.0%}")
    for grade in GRADES:
        pars = [deal.par for deal in deals if deal.difficulty == grade]
        print(f"  {len(pars)} {grade} deals, with pars from {min(pars)} to {max(pars)}", flush=True)


def report_start_up() -> None:
    with tempfile.TemporaryDirectory() as cache:
        for state in ("nothing compiled", "compiled code cached"):
            before = sum(os.times()[2:4])
            environment = {**os.environ, "NUMBA_CACHE_DIR": cache}
            subprocess.run([sys.executable, "-c", FIRST_DEAL], env=environment, check=True)
            print(f"a new process's first deal, {state}: {sum(os.times()[2:4]) - before:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=70, help="at least 14")
    parser.add_argument("--rules", choices=RULE_SETS, default=STANDARD.name)
    parser.add_argument("--start-up", action="store_true", help="time a new process instead")
    arguments = parser.parse_args()
    if arguments.start_up:
        report_start_up()
        return
    rules, days = RULE_SETS[arguments.rules], range(arguments.days)

    deal_of_day(-1, rules)
    deals, times = [], []
    for day in days:
        started = time.process_time()
        deals.append(deal_of_day(day, rules))
        times.append(time.process_time() - started)
    print(f"picking a deal: median {np.median(times):.2f} s, slowest {max(times):.2f} s")
    report("Deals that need no luck", deals, rules)
    report("Deals as release 1.1 picked them", [earlier_deal_of_day(n, rules) for n in days], rules)


if __name__ == "__main__":
    main()

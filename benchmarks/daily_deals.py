"""How well the picked deals reward skill, judged by players that had no part in picking them."""

import argparse
import datetime
import os
import subprocess
import sys
import tempfile
import time
from random import Random

import numpy as np

from benchmarks.habits import CARELESS, SENSIBLE, Habits
from benchmarks.sampling import mean_and_error
from games.engine import RULE_SETS, STANDARD, WINNING_SCORE, Rules
from games.solver.deals import PickedDeal, pick_deal

FIRST_MONDAY = datetime.date(2027, 1, 4)
GAMES_PER_DEAL = 100
FIRST_DEAL = "from benchmarks.daily_deals import *; deal_of_day(0, STANDARD)"


def deal_of_day(number: int, rules: Rules) -> PickedDeal:
    return pick_deal("benchmark", FIRST_MONDAY + datetime.timedelta(number), rules)


def scores(player: Habits, deal: PickedDeal, rules: Rules) -> list[int]:
    random = Random(deal.seed)
    return [player.play(deal.deck, rules, random)[0] for _ in range(GAMES_PER_DEAL)]


def report_start_up() -> None:
    with tempfile.TemporaryDirectory() as cache:
        for state in ("nothing compiled", "compiled code cached"):
            before = sum(os.times()[2:4])
            environment = {**os.environ, "NUMBA_CACHE_DIR": cache}
            subprocess.run([sys.executable, "-c", FIRST_DEAL], env=environment, check=True)
            print(f"a new process's first deal, {state}: {sum(os.times()[2:4]) - before:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=70)
    parser.add_argument("--rules", choices=RULE_SETS, default=STANDARD.name)
    arguments = parser.parse_args()
    rules = RULE_SETS[arguments.rules]

    report_start_up()
    deal_of_day(0, rules)
    deals, times = [], []
    for day in range(arguments.days):
        started = time.process_time()
        deals.append(deal_of_day(day, rules))
        times.append(time.process_time() - started)
    print(f"making a deal: median {np.median(times):.2f} s, slowest {max(times):.2f} s")

    sensible = np.array([scores(SENSIBLE, deal, rules) for deal in deals])
    careless = np.array([scores(CARELESS, deal, rules) for deal in deals])
    print(f"sensible leads careless by {mean_and_error((sensible - careless).mean(axis=1))} cards")
    grades = np.array([deal.difficulty for deal in deals])
    pars = np.array([deal.par for deal in deals])
    for grade in dict.fromkeys(grades):
        days = grades == grade
        results = [
            f"{name} {games.mean():.1f} cards, {np.mean(games == WINNING_SCORE):.0%} won"
            for name, games in (("sensible", sensible[days]), ("careless", careless[days]))
        ]
        print(f"{grade}: par {pars[days].min()} to {pars[days].max()}; {'; '.join(results)}")


if __name__ == "__main__":
    main()

"""Checks the daily deals' promise, and how they rank players who had no part in the picking."""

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
from benchmarks.unlucky_games import unlucky_game
from games.engine import RULE_SETS, STANDARD, WINNING_SCORE, Deck, Rules, deck_of_number, write
from games.practice_deals import offered_deals
from games.solver.deals import GRADES, PickedDeal, pick_deal

FIRST_MONDAY = datetime.date(2027, 1, 4)
GAMES_PER_PLAYER = 4
FIRST_DEAL = "from benchmarks.daily_deals import *; deal_of_day(0, STANDARD)"


def deal_of_day(number: int, rules: Rules) -> PickedDeal:
    return pick_deal("benchmark", FIRST_MONDAY + datetime.timedelta(number), rules)


def scores(players: Sequence[Person], deal: PickedDeal, rules: Rules) -> NDArray[np.int64]:
    """Return a row of scores for each player. One who never slips plays only once."""
    random, games = Random(deal.seed), range(GAMES_PER_PLAYER if players[0].lapses else 1)
    return np.array([[each.play(deal.deck, rules, random)[0] for _ in games] for each in players])


def tie_rate(rows: NDArray[np.int64]) -> float:
    return float(np.mean([one[:, None] == other for one, other in combinations(rows, 2)]))


def measure(deal: PickedDeal, rules: Rules) -> dict[str, float]:
    careful, ordinary, hasty = (scores(each, deal, rules) for each in (CAREFUL, ORDINARY, HASTY))
    thumb_wins = float(careful[0, 0] == WINNING_SCORE)
    return {
        "two careful players tie": tie_rate(careful),
        "two ordinary players tie": tie_rate(ordinary),
        "a careful player beats a hasty one": float(np.mean(careful > hasty.ravel())),
        "a hasty player beats a careful one": float(np.mean(careful < hasty.ravel())),
        "an ordinary player meets par": float(np.mean(ordinary >= deal.par)),
        f"the rule of thumb wins {deal.difficulty} deals": thumb_wins,
    }


def report(deals: Sequence[PickedDeal], rules: Rules) -> None:
    days = [measure(deal, rules) for deal in deals]
    for name in dict.fromkeys(name for day in days for name in day):
        shares = [day[name] for day in days if name in day]
        print(f"  {name}: {mean_and_error(shares, '.1%')}, on its worst day {min(shares):.0%}")
    for grade in GRADES:
        pars = [deal.par for deal in deals if deal.difficulty == grade]
        print(f"  {len(pars)} {grade} deals, with pars from {min(pars)} to {max(pars)}", flush=True)


def report_search(title: str, decks: Sequence[Deck], rules: Rules) -> None:
    games = [(deck, moves) for deck in decks if (moves := unlucky_game(deck, rules))]
    print(f"{len(games)} of {len(decks)} {title} can be lost without a mistake", flush=True)
    for deck, moves in games:
        print(f"# deck: {write(deck)}\n{write(moves)}")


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
    parser.add_argument("--practice", type=int, default=10, help="deals of each grade to search")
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
    report(deals, rules)
    report_search("daily deals", [deal.deck for deal in deals], rules)
    listed = (offered_deals(grade, rules.name)[: arguments.practice] for grade in GRADES)
    decks = [deck_of_number(deal.number) for offered in listed for deal in offered]
    report_search("practice deals", decks, rules)


if __name__ == "__main__":
    main()

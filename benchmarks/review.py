"""Measures what a review costs, and what it finds in the games of each kind of player."""

import argparse
import time
from collections import Counter
from collections.abc import Callable
from functools import cache
from random import Random
from typing import Any, NamedTuple

import numpy as np

from benchmarks.daily_deals import deal_of_day
from benchmarks.habits import CARELESS, SENSIBLE
from benchmarks.sampling import mean_and_error
from games.accuracy import accuracy
from games.engine import PACK, RULE_SETS, STANDARD, Deck, Log, Position, Rules, deck_of_number
from games.solver._players import FALLIBILITY, BlindPlayer
from games.solver.blind import autoplay
from games.solver.findings import Findings
from games.solver.review import review_game

GAMES_PER_DAY = ("careless", "sensible", "fallible", "blind", "careless")
KEY = "benchmark"


@cache
def fallible(rules: Rules) -> BlindPlayer:
    return BlindPlayer(rules, noise=FALLIBILITY)


PLAYERS: dict[str, Callable[[Deck, Rules, Random], Log]] = {
    "blind": lambda deck, rules, _: autoplay(Position.opening(deck, rules)),
    "fallible": lambda deck, rules, _: fallible(rules).play_game(Position.opening(deck, rules))[1],
    "sensible": lambda deck, rules, random: SENSIBLE.play(deck, rules, random)[1],
    "careless": lambda deck, rules, random: CARELESS.play(deck, rules, random)[1],
}


class MemoryStore(dict[str, Any]):
    def put(self, key: str, value: Any) -> None:
        self[key] = value


class Timed(NamedTuple):
    review: Findings
    seconds: float


def timed(deck: Deck, moves: Log, rules: Rules, par: int | None, store: MemoryStore) -> Timed:
    started = time.process_time()
    review = review_game(deck, moves, rules, store, key=KEY, par=par)
    return Timed(review, time.process_time() - started)


def report(name: str, reviews: list[Findings]) -> None:
    rounds = [entry for review in reviews for entry in review["rounds"]]
    mistakes = [entry["mistake"] for entry in rounds if entry["mistake"]]
    choices = sum(entry["is_choice"] for entry in rounds)
    print(
        f"{name}: {choices / len(reviews):.1f} choices and "
        f"{len(mistakes) / len(reviews):.2f} mistakes a game, "
        f"worth {np.mean([review['mistakes'] for review in reviews]):.2f}; "
        f"skill {mean_and_error([review['skill'] for review in reviews], '+.2f')}; "
        f"accuracy {np.mean([accuracy(review['skill']) or 0 for review in reviews]):.0f}%; "
        f"{np.mean([entry['proven'] for entry in rounds]):.1%} proven"
    )
    print("  reasons:", dict(Counter(each["reason"]["code"] for each in mistakes).most_common()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=40, help="each has five games")
    parser.add_argument("--rules", choices=RULE_SETS, default=STANDARD.name)
    parser.add_argument("--practice", action="store_true", help="random deals, not daily ones")
    arguments = parser.parse_args()
    rules, random = RULE_SETS[arguments.rules], Random(0)

    review_game(PACK, autoplay(Position.opening(PACK, rules))[:-1], rules, MemoryStore())
    alone: list[tuple[str, Timed]] = []
    sharing = []
    for day in range(arguments.days):
        deal, shared = None if arguments.practice else deal_of_day(day, rules), MemoryStore()
        deck, par = (deal.deck, deal.par) if deal else (deck_of_number(day), None)
        for name in GAMES_PER_DAY:
            moves, empty = PLAYERS[name](deck, rules, random), MemoryStore()
            alone.append((name, timed(deck, moves, rules, par, empty)))
            if shared:
                sharing.append(timed(deck, moves, rules, par, shared).seconds)
            shared.update(empty)

    times = [each.seconds for _, each in alone]
    print(f"{len(times)} alone: median {np.median(times):.2f} s, worst {max(times):.2f} s")
    print(f"after up to four others of the day: median {np.median(sharing):.2f} s")
    for name in PLAYERS:
        report(name, [each.review for player, each in alone if player == name])


if __name__ == "__main__":
    main()

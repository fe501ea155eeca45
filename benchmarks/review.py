"""The cost of reviewing daily games, and the mistakes found in each kind of player's."""

import argparse
import time
from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np

from benchmarks.daily_deals import deal_of_day
from benchmarks.habits import CARELESS, SENSIBLE
from games.engine import RULE_SETS, STANDARD, Deck, Log, Position, Rules
from games.solver.blind import autoplay
from games.solver.review import review_game

GAMES_PER_DAY = ("careless", "sensible", "careless", "blind", "careless")
PLAYERS: dict[str, Callable[[Deck, Rules, Random], Log]] = {
    "blind": lambda deck, rules, _: autoplay(Position.opening(deck, rules)),
    "sensible": lambda deck, rules, random: SENSIBLE.play(deck, rules, random)[1],
    "careless": lambda deck, rules, random: CARELESS.play(deck, rules, random)[1],
}


class MemoryStore(dict[str, Any]):
    def put(self, key: str, value: Any) -> None:
        self[key] = value


def timed_review(deck: Deck, moves: Log, rules: Rules, store: MemoryStore) -> tuple[float, Any]:
    started = time.process_time()
    review = review_game(deck, moves, rules, store)
    return time.process_time() - started, review


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=40, help="each has five games")
    parser.add_argument("--rules", choices=RULE_SETS, default=STANDARD.name)
    arguments = parser.parse_args()
    rules, random = RULE_SETS[arguments.rules], Random(0)

    review_game(deal_of_day(0, rules).deck, (), rules, MemoryStore())
    alone, sharing = [], []
    reviews: dict[str, list[Any]] = {name: [] for name in PLAYERS}
    for day in range(arguments.days):
        deck, shared = deal_of_day(day, rules).deck, MemoryStore()
        for name in GAMES_PER_DAY:
            moves, empty = PLAYERS[name](deck, rules, random), MemoryStore()
            seconds, review = timed_review(deck, moves, rules, empty)
            alone.append(seconds)
            reviews[name].append(review)
            if shared:
                sharing.append(timed_review(deck, moves, rules, shared)[0])
            shared.update(empty)

    print(f"{len(alone)} reviews alone: median {np.median(alone):.2f} s, worst {max(alone):.2f} s")
    print(f"after up to four others of the day: median {np.median(sharing):.2f} s")
    for name, own in reviews.items():
        rounds = [entry for review in own for entry in review["rounds"]]
        mistakes = sum(entry["mistake"] is not None for entry in rounds) / len(own)
        worth = np.mean([review["mistakes"] for review in own])
        proven = np.mean([entry["proven"] for entry in rounds])
        print(f"{name}: {mistakes:.2f} mistakes a game, {worth:.2f} cards; {proven:.1%} proven")


if __name__ == "__main__":
    main()

"""The blind player against careless play, on random deals that it was not tuned on."""

import argparse
import time

import numpy as np

from benchmarks.sampling import cards_and_wins, random_decks
from games.engine import PACK, RULE_SETS, STANDARD
from games.solver._packing import pack_cards
from games.solver._players import RULE_OF_THUMB, BlindPlayer, HabitPlayer, before_opening


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=200_000)
    parser.add_argument("--rules", choices=RULE_SETS, default=STANDARD.name)
    arguments = parser.parse_args()
    rules = RULE_SETS[arguments.rules]

    stocks = np.array([pack_cards(deck) for deck in random_decks(arguments.deals)], np.int64)
    player, table = BlindPlayer(rules), before_opening(PACK, rules)
    player.scores_after_dealing(table, stocks[:1])
    started = time.process_time()
    scores = player.scores_after_dealing(table, stocks)
    each = (time.process_time() - started) / len(scores)
    print(f"blind:    {cards_and_wins(scores)}, {each * 1e6:.0f} µs a game")
    careless = HabitPlayer(RULE_OF_THUMB._replace(attention=0)).scores_after_dealing(table, stocks)
    print(f"careless: {cards_and_wins(careless)}")


if __name__ == "__main__":
    main()

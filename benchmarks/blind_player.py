"""The blind player against careless play, on random deals that it was not tuned on."""

import argparse
import time

import numpy as np

from benchmarks.sampling import cards_and_wins, random_decks
from games.engine import PACK, RULE_SETS, STANDARD, Position
from games.solver._packing import pack_cards
from games.solver._players import BlindPlayer, before_opening, careless_scores, random_stream


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=200_000)
    parser.add_argument("--rules", choices=RULE_SETS, default=STANDARD.name)
    arguments = parser.parse_args()
    rules, stream = RULE_SETS[arguments.rules], random_stream("careless")

    stocks, careless = np.empty((arguments.deals, len(PACK)), np.int64), []
    for number, deck in enumerate(random_decks(arguments.deals)):
        stocks[number] = pack_cards(deck)
        careless.append(careless_scores(Position.opening(deck, rules), 1, stream).item())

    player, table = BlindPlayer(rules), before_opening(PACK, rules)
    player.scores_after_dealing(table, stocks[:1])
    started = time.process_time()
    scores = player.scores_after_dealing(table, stocks)
    each = (time.process_time() - started) / len(scores)
    print(f"blind:    {cards_and_wins(scores)}, {each * 1e6:.0f} µs a game")
    print(f"careless: {cards_and_wins(careless)}")


if __name__ == "__main__":
    main()

"""Checks that mean skill is unbiased, and measures its cost and the reference's mean score."""

import argparse
import time
from random import Random

import numpy as np

from benchmarks.habits import CARELESS, SENSIBLE, Habits, is_ace
from benchmarks.sampling import mean_and_error, random_decks
from games.engine import PACK, RULE_SETS, STANDARD, WINNING_SCORE, Position, Rules
from games.solver._players import before_opening, random_stream, reference_player, shuffled_stocks
from games.solver.best import solve
from games.solver.skill import REFERENCE_MEAN_SCORE, SAMPLES, measure_skill

PLAYERS = {"careless": CARELESS, "aces first": Habits((is_ace,)), "sensible": SENSIBLE}
KEY = "benchmark"
DEALS_PER_BATCH = 50_000


def reference(rules: Rules, deals: int) -> None:
    player, table = reference_player(rules), before_opening(PACK, rules)
    stream = random_stream("reference")
    batches = [
        player.scores_after_dealing(table, shuffled_stocks(PACK, DEALS_PER_BATCH, stream))
        for _ in range(max(deals // DEALS_PER_BATCH, 1))
    ]
    print(f"{rules.name}: {mean_and_error(np.concatenate(batches), '.3f')} cards")


def truth(rules: Rules, deals: int, samples: int) -> None:
    """Compare mean skill with the real difference from the reference's score on the same decks."""
    decks, player = list(random_decks(deals)), reference_player(rules)
    base = np.array([player.play_game(Position.opening(deck, rules))[0] for deck in decks])
    for name, habits in PLAYERS.items():
        random, (scores, skills, times) = Random(name), np.empty((3, deals))
        for number, deck in enumerate(decks):
            scores[number], moves = habits.play(deck, rules, random)
            started = time.process_time()
            skills[number] = measure_skill(deck, moves, rules, KEY, samples=samples).total
            times[number] = 1000 * (time.process_time() - started)
        adjusted = REFERENCE_MEAN_SCORE[rules.name] + skills.mean()
        print(
            f"{name}: skill {mean_and_error(skills, '+.3f')} (sd {skills.std():.2f}), "
            f"difference in score {mean_and_error(scores - base, '+.3f')}, "
            f"adjusted score {adjusted:.2f}; ms a game: median {np.median(times):.1f}, "
            f"mean {times.mean():.1f}"
        )


def winning_lines(rules: Rules, deals: int) -> None:
    """Measure the skill of the solver's wins, to show that knowing the stock does not raise it."""
    skills = []
    for deck in random_decks(deals):
        score, _, moves = solve(Position.opening(deck, rules), seconds=None, nodes=100_000)
        if score == WINNING_SCORE:
            skills.append(measure_skill(deck, moves, rules, KEY).total)
    print(f"{len(skills)} winning lines: skill {mean_and_error(skills, '+.2f')}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", choices=RULE_SETS, default=STANDARD.name)
    measures = parser.add_subparsers(dest="measure", required=True)
    for name, deals in (("reference", 2_000_000), ("truth", 20_000), ("winning-lines", 1000)):
        measure = measures.add_parser(name)
        measure.add_argument("--deals", type=int, default=deals)
        if name == "truth":
            measure.add_argument("--samples", type=int, default=SAMPLES)
    arguments = parser.parse_args()
    rules = RULE_SETS[arguments.rules]

    measure_skill(PACK, (), rules, KEY)
    if arguments.measure == "reference":
        reference(rules, arguments.deals)
    elif arguments.measure == "truth":
        truth(rules, arguments.deals, arguments.samples)
    else:
        winning_lines(rules, arguments.deals)


if __name__ == "__main__":
    main()

"""The exact solver: its speed against a reference, its scores, and how often it proves them."""

import argparse
import resource
import subprocess
import time
from itertools import islice
from pathlib import Path

import numpy as np

from benchmarks.sampling import mean_and_error, random_decks
from games.engine import PACK, RULE_SETS, STANDARD, STRICT, WINNING_SCORE, Position, Rules, write
from games.solver.best import Solution, solve

# The two take turns, so that other load on the machine slows both alike.
DECKS_PER_TURN = 1000


def speed(reference: Path, deals: int) -> None:
    """Processor time of both on the same decks. The solver's includes its Python interface."""
    remaining, ours = random_decks(deals), 0.0
    while decks := list(islice(remaining, DECKS_PER_TURN)):
        command = [str(reference.resolve()), STRICT.name]
        answers = subprocess.check_output(command, input="\n".join(map(write, decks)), text=True)
        started = time.process_time()
        solutions = [solve(Position.opening(deck, STRICT)) for deck in decks]
        ours += time.process_time() - started
        for deck, solution, answer in zip(decks, solutions, answers.splitlines(), strict=True):
            if not agree(solution, answer):
                raise SystemExit(f"{solution.score} against {answer[:9]} for {write(deck)}")
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    theirs = usage.ru_utime + usage.ru_stime
    print(f"reference {theirs:.2f} s, solver {ours:.2f} s: {theirs / ours:.1f} times as fast")


def agree(solution: Solution, answer: str) -> bool:
    score, verdict, *_ = answer.split()
    if verdict == "proven":
        return solution.proven and solution.score == int(score)
    return solution.score >= int(score)


def scores(rules: Rules, deals: int, seconds: float) -> None:
    found, proven, times = np.empty((3, deals))
    for number, deck in enumerate(random_decks(deals)):
        started = time.process_time()
        found[number], proven[number], _ = solve(Position.opening(deck, rules), seconds=seconds)
        times[number] = 1000 * (time.process_time() - started)
    print(f"proven within {seconds:g} s: {proven.mean():.2%}")
    print(f"winnable: {mean_and_error(found == WINNING_SCORE, '.3%')}")
    print(f"non-aces left: {mean_and_error(WINNING_SCORE - found, '.3f')}")
    median, slow = np.percentile(times, [50, 95])
    print(f"ms a deal: median {median:.2f}, mean {times.mean():.2f}, 95th percentile {slow:.2f}")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    measures = parser.add_subparsers(dest="measure", required=True)
    race = measures.add_parser("speed", help="time against a reference solver, under strict rules")
    race.add_argument("reference", type=Path, help="a program that prints as `solve` does")
    race.add_argument("--deals", type=int, default=20_000)
    survey = measures.add_parser("scores", help="best scores and proofs on random deals")
    survey.add_argument("--rules", choices=RULE_SETS, default=STANDARD.name)
    survey.add_argument("--deals", type=int, default=1000)
    survey.add_argument("--seconds", type=float, default=2.0)
    arguments = parser.parse_args()

    solve(Position.opening(PACK, STRICT))
    if arguments.measure == "speed":
        speed(arguments.reference, arguments.deals)
    else:
        scores(RULE_SETS[arguments.rules], arguments.deals, arguments.seconds)


if __name__ == "__main__":
    main()

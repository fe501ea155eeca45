"""Measures the exact solver: its speed against a search in C, its scores and its proofs."""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.sampling import mean_and_error, random_decks
from games.engine import PACK, RULE_SETS, STANDARD, STRICT, WINNING_SCORE, Position, Rules, write
from games.solver.best import solve

EXHAUSTIVE = Path(__file__).with_name("exhaustive.c")
MANAGE = Path(__file__).parents[1] / "manage.py"
# The two take turns, so that other load on the machine slows both alike.
TURNS = 4


def speed(deals: int) -> None:
    """Compare the processor time of both programs on the same file, held to one core.

    Run it on an idle machine. The exhaustive search mostly waits for its 48 MB table of positions,
    so it slows far more than the solver when other programs take the processor's cache.
    """
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    print(f"load average at the start: {os.getloadavg()[0]:.1f}")
    decks = list(map(write, random_decks(deals)))
    command = [sys.executable, str(MANAGE), "solve", "--rules", STRICT.name, "-"]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ACESUP_DATA_DIR"] = folder
        exhaustive = f"{folder}/exhaustive"
        subprocess.run(["cc", "-O2", "-o", exhaustive, EXHAUSTIVE], check=True)
        # The first run compiles the kernels.
        timed(command, decks[:1000])
        start, _ = timed(command, decks[:1])
        ours = theirs = 0.0
        for turn in range(TURNS):
            seconds, own_answers = timed(command, decks)
            ours += seconds / TURNS
            seconds, answers = timed([exhaustive, STRICT.name], decks[turn::TURNS])
            theirs += seconds
            for own, other in zip(own_answers[turn::TURNS], answers, strict=True):
                if not agree(own, other):
                    raise SystemExit(f"The two disagree:\n{own}\n{other}")
    print(f"exhaustive {theirs:.1f} s, solve {ours:.2f} s: {theirs / ours:.1f} times as fast")
    print(f"without its start of {start:.2f} s: {theirs / (ours - start):.1f} times as fast")


def timed(command: list[str], decks: list[str]) -> tuple[float, list[str]]:
    with tempfile.TemporaryFile("w+") as answers:
        before = sum(os.times()[2:4])
        subprocess.run(command, input="\n".join(decks), stdout=answers, text=True, check=True)
        seconds = sum(os.times()[2:4]) - before
        answers.seek(0)
        return seconds, answers.read().splitlines()


def agree(own: str, other: str) -> bool:
    (own_score, own_verdict), (score, verdict) = own.split()[:2], other.split()[:2]
    if verdict == "proven":
        return (own_score, own_verdict) == (score, verdict)
    return int(own_score) >= int(score)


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
    race = measures.add_parser("speed", help="`solve` against exhaustive.c, under strict rules")
    race.add_argument("--deals", type=int, default=20_000)
    survey = measures.add_parser("scores", help="best scores and proofs on random deals")
    survey.add_argument("--rules", choices=RULE_SETS, default=STANDARD.name)
    survey.add_argument("--deals", type=int, default=1000)
    survey.add_argument("--seconds", type=float, default=2.0)
    arguments = parser.parse_args()

    solve(Position.opening(PACK, STRICT))
    if arguments.measure == "speed":
        speed(arguments.deals)
    else:
        scores(RULE_SETS[arguments.rules], arguments.deals, arguments.seconds)


if __name__ == "__main__":
    main()

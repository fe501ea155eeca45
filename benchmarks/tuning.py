"""Tune the blind player's weights by an evolution strategy, starting from the current ones."""

import argparse

import numpy as np

from games.engine import PACK, STANDARD, WINNING_SCORE
from games.solver._kernels.compiling import Floats, Ints
from games.solver._players import (
    EARLY,
    LATE,
    BlindPlayer,
    Weights,
    before_opening,
    random_stream,
    shuffled_stocks,
    weights_by_row,
)

PAIRS, DEALS = 30, 400
# Both are in logarithms, which keeps every weight positive.
SPREAD, STRIDE = 0.5, 0.3
WIN_BONUS = 20


def merit(logs: Floats, decks: Ints) -> float:
    early, late = np.exp(logs)
    player = BlindPlayer(STANDARD, weights=weights_by_row(early, late))
    scores = player.scores_after_dealing(before_opening(PACK, STANDARD), decks)
    return float(np.mean(scores + WIN_BONUS * (scores == WINNING_SCORE)))


def uphill(logs: Floats, nudges: Floats, stream: Ints) -> Floats:
    """Try each nudge and its opposite on the same deals."""
    gains = np.empty(len(nudges))
    for index, nudge in enumerate(SPREAD * nudges):
        decks = shuffled_stocks(PACK, DEALS, stream)
        gains[index] = merit(logs + nudge, decks) - merit(logs - nudge, decks)
    return np.tensordot(gains / gains.std(), nudges, 1) / len(nudges)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=400)
    generations = parser.parse_args().generations
    random, stream = np.random.default_rng(0), random_stream("tuning")
    path = [np.log([EARLY, LATE])]
    for _ in range(generations):
        nudges = random.normal(size=(PAIRS, *path[-1].shape))
        path.append(path[-1] + STRIDE * uphill(path[-1], nudges, stream))
    settled = np.exp(np.mean(path[len(path) // 2 :], axis=0))
    for name, weights in zip(("EARLY", "LATE"), settled.round(3).tolist(), strict=True):
        print(f"{name} = {Weights(*weights)}")


if __name__ == "__main__":
    main()

"""Random decks that are the same on every run, and means with their standard errors."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from games.engine import WINNING_SCORE, Deck, deck_of_seed


def random_decks(count: int) -> Iterator[Deck]:
    return (deck_of_seed(f"benchmark-{number}") for number in range(count))


def mean_and_error(values: ArrayLike, spec: str = ".2f") -> str:
    array = np.asarray(values, dtype=float)
    return f"{array.mean():{spec}} ± {array.std(ddof=1) / math.sqrt(len(array)):{spec.lstrip('+')}}"


def cards_and_wins(scores: ArrayLike) -> str:
    wins = np.asarray(scores) == WINNING_SCORE
    return f"{mean_and_error(scores)} cards, {mean_and_error(wins, '.2%')} won"

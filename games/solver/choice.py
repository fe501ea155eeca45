"""Choosing a day's deal."""

import datetime
import hmac
from itertools import count
from typing import NamedTuple

import numpy as np

from games.engine import Deck, Log, Position, Rules, deck_of_seed
from games.solver._kernels.playing import play_carelessly
from games.solver._packing import pack
from games.solver.blind import _play

BANDS = {"easy": (0.5, 0.85), "medium": (0.25, 0.5), "hard": (0.08, 0.25)}
WEEK = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")


class ChosenDeal(NamedTuple):
    seed: str
    deck: Deck
    solution: Log
    difficulty: str
    par: int


def choose_deal(secret: str, day: datetime.date, rules: Rules) -> ChosenDeal:
    difficulty = WEEK[day.weekday()]
    low, high = BANDS[difficulty]
    for number in count():
        seed = hmac.new(
            secret.encode(), f"{day}:{rules.name}:{number}".encode(), "sha256"
        ).hexdigest()
        deck = deck_of_seed(seed)
        position = Position.opening(deck, rules)
        score, solution = _play(position, True)
        if score < 48:
            continue
        scores = np.array([_play(position, True, 1.0, n)[0] for n in range(200)])
        stream = np.array([0])
        careless = np.array([play_carelessly(*pack(position), stream) for _ in range(200)])
        if low <= (scores == 48).mean() <= high and (careless == 48).mean() <= 0.05:
            return ChosenDeal(seed, deck, solution, difficulty, round(scores.mean()))
    raise AssertionError

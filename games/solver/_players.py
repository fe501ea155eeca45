"""The simulated players, and the random streams and stocks that they are tried on."""

from collections.abc import Iterable
from hashlib import sha256
from itertools import permutations
from typing import NamedTuple

import numpy as np

from games.engine import PACK, PILES, Card, Log, Position, Rules
from games.solver._kernels import playing
from games.solver._kernels.careless import play_carelessly
from games.solver._kernels.compiling import Floats, Ints
from games.solver._kernels.rng import shuffle_rows
from games.solver._kernels.steps import LONGEST_LINE
from games.solver._kernels.table import LAST_ROW
from games.solver._packing import new_steps, pack, pack_cards, unpack_moves

# A round with more steps than this is judged by the shortest of them.
ROUND_STEPS = 2048
# The `noise` of the fallible player, who stands for a good human one.
FALLIBILITY = 1.5


class Weights(NamedTuple):
    """What the blind player values, in cards."""

    gap: float
    # A card's odds of leaving its pile: for each unseen card that beats it, and if it can move.
    higher_unseen: float
    movable: float
    # For each unseen card that it beats.
    lower_unseen: float
    # For leaving its pile.
    uncovering: float
    # The cost of a card that stays on top of others, and the further cost if it is an ace.
    blocker: float
    blocking_ace: float
    # For each lower card of its suit beneath it.
    over_lower: float


# From `python -m benchmarks.tuning`.
EARLY = Weights(0.596, 0.829, 0.376, 0.024, 0.225, 0.316, 0.142, 0.192)
LATE = Weights(0.871, 0.551, 0.134, 0.047, 0.722, 0.385, 0.231, 0.218)


def weights_by_row(early: Iterable[float], late: Iterable[float]) -> Floats:
    """Blend from the opening to the last round that is evaluated by weights."""
    lateness = np.clip((np.arange(LAST_ROW) - 1) / (LAST_ROW - 3), 0, 1)
    share = lateness * lateness
    blend: Floats = np.outer(1 - share, list(early)) + np.outer(share, list(late))
    return blend


_TUNED = weights_by_row(EARLY, LATE)
_WIN_BONUS = 10
_REFERENCE_WEIGHTS = weights_by_row(
    Weights(0.596, 0.829, 0.376, 0.024, 0.225, 0.316, 0.142, 0.192),
    Weights(0.871, 0.551, 0.134, 0.047, 0.722, 0.385, 0.231, 0.218),
)


def random_stream(label: str) -> Ints:
    return np.frombuffer(sha256(label.encode()).digest(), "<i8", count=1).astype(np.int64)


def shuffled_stocks(cards: Iterable[Card], count: int, stream: Ints) -> Ints:
    """Random orders of `cards`, a row each, whatever order they came in."""
    stocks = np.tile(np.array(sorted(pack_cards(cards)), np.int64), (count, 1))
    shuffle_rows(stocks, stream)
    return stocks


def sample_stocks(stock: tuple[Card, ...], count: int, label: str) -> Ints:
    """All 24 orders of the last deal, or else `count` shuffles that follow from `label`."""
    if len(stock) == len(PILES):
        return np.array(list(permutations(sorted(pack_cards(stock)))), np.int64)
    return shuffled_stocks(stock, count, random_stream(label))


def careless_scores(position: Position, games: int, stream: Ints) -> Ints:
    left = np.empty(games, np.int64)
    play_carelessly(*pack(position), stream, left)
    return len(PACK) - left


class BlindPlayer:
    """Fallible when it has `noise`. It owns its working memory, so each thread needs its own."""

    def __init__(
        self,
        rules: Rules,
        *,
        noise: float = 0.0,
        weights: Floats = _TUNED,
        win_bonus: int = _WIN_BONUS,
    ) -> None:
        stream = np.zeros(1, np.int64)
        memory = new_steps(ROUND_STEPS), new_steps(ROUND_STEPS)
        self._player = playing.Player(
            weights, win_bonus, noise, rules.may_deal_over_discard, stream, *memory
        )
        self._line = np.empty(LONGEST_LINE, np.int64)

    def play_round(self, position: Position) -> Log:
        layout, slots, row = pack(position)
        _, length = playing.play(layout, slots, row, row, self._player, self._line)
        return unpack_moves(self._line[:length])

    def play_game(self, position: Position) -> tuple[int, Log]:
        left, length = playing.play(*pack(position), LAST_ROW, self._player, self._line)
        return len(PACK) - left, unpack_moves(self._line[:length])

    def scores_after_dealing(self, position: Position, stocks: Ints) -> Ints:
        """The final score with each of `stocks` in place of the position's own, dealing at once."""
        left = np.empty(len(stocks), np.int64)
        playing.deal_and_play(*pack(position), stocks, self._player, left)
        return len(PACK) - left


def reference_player(rules: Rules) -> BlindPlayer:
    """The player that skill is measured against. Its settings are its own, and are never tuned.

    A change to them, or to how the kernels play, needs a new `games.solver.REFERENCE_VERSION`.
    """
    return BlindPlayer(rules, weights=_REFERENCE_WEIGHTS, win_bonus=10)


def before_opening(deck: Iterable[Card], rules: Rules) -> Position:
    """The bare table, onto which the opening is the first deal."""
    return Position(rules, ((), (), (), ()), tuple(deck))

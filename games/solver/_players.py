"""The simulated players, and the random streams and stocks that they are tried on."""

from collections.abc import Iterable
from hashlib import sha256
from itertools import permutations
from typing import NamedTuple

import numpy as np

from games.engine import PACK, PILES, Card, Log, Position, Rules
from games.solver._kernels import playing
from games.solver._kernels.compiling import Floats, Ints
from games.solver._kernels.habits import Habits, deal_and_play_by_habit
from games.solver._kernels.rng import shuffle_rows
from games.solver._kernels.steps import LONGEST_LINE
from games.solver._kernels.table import LAST_ROW
from games.solver._packing import new_steps, pack, pack_cards, unpack_moves

# If a round has more plays than this, a player weighs only those with the fewest choices.
ROUND_STEPS = 2048
# The `noise` of the fallible player, who stands for a good human one.
FALLIBILITY = 1.5
# The rule of thumb is to move the card that clears most this round, and of equals the highest.
RULE_OF_THUMB = Habits(attention=1, rank_worth=0.01, ace_worth=0)


class Weights(NamedTuple):
    """What the blind player values, in cards."""

    # The worth of an empty pile.
    gap: float
    # What a card's odds of leaving its pile gain from each unseen card that beats it, and from
    # lying on another card, so that it can move to a gap.
    higher_unseen: float
    movable: float
    # A card's worth for each unseen card that it beats.
    lower_unseen: float
    # The worth of a card leaving its pile, apart from what that uncovers.
    uncovering: float
    # The cost of a card that stays on top of others, and the further cost if it is an ace.
    blocker: float
    blocking_ace: float
    # A card's worth for each lower card of its suit beneath it.
    over_lower: float


# From `python -m benchmarks.tuning`.
EARLY = Weights(0.596, 0.829, 0.376, 0.024, 0.225, 0.316, 0.142, 0.192)
LATE = Weights(0.871, 0.551, 0.134, 0.047, 0.722, 0.385, 0.231, 0.218)


def weights_by_row(early: Iterable[float], late: Iterable[float]) -> Floats:
    """Return weights for each row, which go from `early` to `late` as the stock runs out."""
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
    """Return the state of a random stream that follows from `label` alone."""
    return np.frombuffer(sha256(label.encode()).digest(), "<i8", count=1).astype(np.int64)


def shuffled_stocks(cards: Iterable[Card], count: int, stream: Ints) -> Ints:
    """Return `count` shuffles of `cards`, a row each. The order they are given in has no effect."""
    stocks = np.tile(np.array(sorted(pack_cards(cards)), np.int64), (count, 1))
    shuffle_rows(stocks, stream)
    return stocks


def sample_stocks(stock: tuple[Card, ...], count: int, label: str) -> Ints:
    """Return `count` shuffles that follow from `label`, or all 24 orders of the last four cards."""
    if len(stock) == len(PILES):
        return np.array(list(permutations(sorted(pack_cards(stock)))), np.int64)
    return shuffled_stocks(stock, count, random_stream(label))


class HabitPlayer:
    """A player that follows `habits`. It owns its working memory, so each thread needs its own."""

    def __init__(self, habits: Habits) -> None:
        self._habits = Habits(*map(float, habits))
        self._stream, self._steps = np.zeros(1, np.int64), new_steps(ROUND_STEPS)

    def scores_after_dealing(self, position: Position, stocks: Ints) -> Ints:
        """Return the final score of a game that deals each of `stocks` onto the position."""
        left = np.empty(len(stocks), np.int64)
        deal_and_play_by_habit(
            *pack(position), stocks, self._habits, self._stream, self._steps, left
        )
        return len(PACK) - left


class BlindPlayer:
    """A player that weighs every play of a round against the set of unseen cards.

    With `noise` it is fallible: it adds up to that many cards at random to each play's worth.
    It owns its working memory, so each thread needs its own.
    """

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
        """Return the final score of a game that deals each of `stocks` onto the position."""
        left = np.empty(len(stocks), np.int64)
        playing.deal_and_play(*pack(position), stocks, self._player, left)
        return len(PACK) - left


def reference_player(rules: Rules) -> BlindPlayer:
    """Return the player that skill is measured against. Its settings are never tuned.

    A change to them, or to how the kernels play, needs a new `games.solver.REFERENCE_VERSION`.
    """
    return BlindPlayer(rules, weights=_REFERENCE_WEIGHTS, win_bonus=10)


def before_opening(deck: Iterable[Card], rules: Rules) -> Position:
    """Return the empty table with the whole deck as its stock, so that one deal opens the game."""
    return Position(rules, ((), (), (), ()), tuple(deck))

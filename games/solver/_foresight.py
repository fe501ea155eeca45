"""The half of a review that knows only what the player could see.

Positions come in with their stock sorted, so its true order cannot play a part.
"""

import math
from itertools import permutations
from typing import NamedTuple

import numpy as np

from games.engine import PILES, Log, Position, read_log, tokens, write
from games.solver._cache import Store, cached
from games.solver._kernels.compiling import Ints
from games.solver._kernels.steps import LONGEST_LINE, NO_MOVE, list_options
from games.solver._packing import new_steps, pack, pack_cards, unpack_moves
from games.solver._players import ROUND_STEPS, BlindPlayer, random_stream, shuffled_stocks
from games.solver._rounds import Round, after

MOST_OPTIONS = 256
GAMES_PER_HEAT = 1600
FEWEST_SAMPLES = 32
FINAL_SAMPLES = 2500
# A loss is a mistake when it is this many standard errors and this many cards.
CLEARLY = 3.0
LEAST_LOSS = 0.3


class Verdict(NamedTuple):
    """Expected final scores after the player's moves, and after `better` ones if any are."""

    expected: float
    attainable: float
    better: Log | None


def judge(played: Round, store: Store, *, ends_game: bool) -> Verdict:
    start, end = _as_seen(played.start), _as_seen(played.end)
    best = read_log(cached(store, "best play", _best_play, start))
    rival = after(start, best)
    if ends_game:
        expected = float(end.cleared)
        attainable, error = cached(store, "mean", _mean, rival), 0.0
    elif _shape(rival) == _shape(end):
        expected = cached(store, "mean", _mean, rival)
        attainable, error = expected, 0.0
    else:
        expected, attainable, error = cached(store, "comparison", _compare, end, rival)
    if attainable - expected >= max(LEAST_LOSS, CLEARLY * error):
        return Verdict(expected, attainable, best)
    return Verdict(expected, expected, None)


def _as_seen(position: Position) -> Position:
    return position._replace(stock=tuple(sorted(position.stock)))


def _shape(position: Position) -> tuple[object, ...]:
    """Against an unknown stock, the places of the piles make no difference."""
    return tuple(sorted(position.piles))


def _best_play(start: Position) -> list[str]:
    """Run heats on the same orders for all options, dropping the worse half each time."""
    player = BlindPlayer(start.rules)
    own_choice = player.play_round(start)
    if not start.stock:
        return tokens(own_choice)
    options: dict[tuple[object, ...], tuple[Log, Position]] = {}
    for moves in (own_choice, *_options(start)):
        end = after(start, moves)
        options.setdefault(_shape(end), (moves, end))
    totals = dict.fromkeys(options.values(), 0)
    while len(totals) > 1:
        samples = max(GAMES_PER_HEAT // len(totals), FEWEST_SAMPLES)
        stocks = _orders(start, samples, f"heat of {len(totals)}")
        for moves, end in totals:
            totals[moves, end] += int(player.scores_after_dealing(end, stocks).sum())
        ranked = sorted(totals.items(), key=lambda item: -item[1])
        totals = dict(ranked[: math.ceil(len(ranked) / 2)])
    [(moves, _)] = totals
    return tokens(moves)


def _options(start: Position) -> list[Log]:
    layout, slots, _ = pack(start)
    lines = np.empty((MOST_OPTIONS, LONGEST_LINE), np.int64)
    hold_back = start.rules.may_deal_over_discard
    count = list_options(layout, slots, hold_back, new_steps(ROUND_STEPS), lines)
    return [unpack_moves(line[: np.argmax(line == NO_MOVE)]) for line in lines[:count]]


def _is_last_deal(position: Position) -> bool:
    return len(position.stock) == len(PILES)


def _orders(position: Position, samples: int, purpose: str) -> Ints:
    if _is_last_deal(position):
        return np.array(list(permutations(pack_cards(position.stock))), np.int64)
    stream = random_stream(f"{purpose}:{write(position.stock)}")
    return shuffled_stocks(position.stock, samples, stream)


def _final_scores(end: Position) -> Ints:
    """On orders that had no part in the heats, whose winner was also the luckiest."""
    return BlindPlayer(end.rules).scores_after_dealing(end, _orders(end, FINAL_SAMPLES, "final"))


def _mean(end: Position) -> float:
    return float(_final_scores(end).mean() if end.stock else end.cleared)


def _compare(end: Position, rival: Position) -> list[float]:
    """The two mean scores, and the standard error of their difference."""
    own, other = _final_scores(end), _final_scores(rival)
    error = 0.0 if _is_last_deal(end) else (other - own).std(ddof=1) / math.sqrt(len(own))
    return [float(own.mean()), float(other.mean()), float(error)]

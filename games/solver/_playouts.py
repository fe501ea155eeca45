"""What tables are worth to a player who cannot see the stock, found by playing them out.

Positions are first put as the player saw them, so that the stock's true order plays no part.
"""

import math
from collections.abc import Iterable

import numpy as np

from games.engine import Log, Position, write
from games.solver._cache import Store, cached
from games.solver._kernels.compiling import Ints
from games.solver._kernels.steps import LONGEST_LINE, NO_MOVE, list_options
from games.solver._packing import new_steps, pack, unpack_moves
from games.solver._players import ROUND_STEPS, reference_player, sample_stocks
from games.solver._rounds import after, aligned, sorted_piles
from games.solver.practice import table_key

SAMPLES = 1600
# A table is as good as another if it is worth at most this many cards less.
TOLERANCE = 0.15
# Comparing stops after any of these samples, if the table is worse by three standard errors.
EARLY_STOPS = (32, 100, 400)
MOST_OPTIONS = 256


def expected_score(end: Position, store: Store) -> float:
    """The reference's mean final score if it deals onto this table."""
    return cached(store, "mean", _mean, _as_seen(end)) if end.stock else end.cleared


def is_as_good(end: Position, model: Position, store: Store) -> bool:
    if not end.stock:
        return end.cleared >= model.cleared
    return cached(store, "as good", _is_as_good, _as_seen(end), _as_seen(model))


def good_tables(start: Position, model: Position, store: Store) -> list[str]:
    """The keys of the tables that the round can leave and that are as good as `model`."""
    return cached(store, "good tables", _good_tables, _as_seen(start), _as_seen(model))


def _as_seen(position: Position) -> Position:
    return Position(position.rules, sorted_piles(position), tuple(sorted(position.stock)))


def _stocks(end: Position) -> Ints:
    return sample_stocks(end.stock, SAMPLES, f"review:{write(end.stock)}")


def _mean(end: Position) -> float:
    return float(reference_player(end.rules).scores_after_dealing(end, _stocks(end)).mean())


def _is_as_good(end: Position, model: Position) -> bool:
    return bool(_those_as_good([end], model))


def _good_tables(start: Position, model: Position) -> list[str]:
    ends = {_as_seen(after(start, moves)) for moves in _options(start)}
    good = [model, *_those_as_good(ends - {model}, model)]
    return sorted(table_key(end) for end in good)


def _those_as_good(ends: Iterable[Position], model: Position) -> list[Position]:
    """Each is compared with `model` on the same stocks, whatever the others are."""
    player, stocks = reference_player(model.rules), _stocks(model)
    gains = {aligned(end, model): np.empty(0, np.int64) for end in ends}
    for batch in np.split(stocks, [stop for stop in EARLY_STOPS if stop < len(stocks)]):
        if not gains:
            break
        models = player.scores_after_dealing(model, batch)
        for end, earlier in gains.items():
            gains[end] = np.append(earlier, player.scores_after_dealing(end, batch) - models)
        gains = {end: gain for end, gain in gains.items() if not _is_clearly_worse(gain)}
    return [end for end, gain in gains.items() if gain.mean() >= -TOLERANCE]


def _is_clearly_worse(gains: Ints) -> bool:
    return bool(gains.mean() + 3 * gains.std() / math.sqrt(len(gains)) < -TOLERANCE)


def _options(start: Position) -> Iterable[Log]:
    """Plays that take every discard are listed apart, so that holding back crowds none out."""
    layout, slots, _ = pack(start)
    lines = np.empty((MOST_OPTIONS, LONGEST_LINE), np.int64)
    for hold_back in {False, start.rules.may_deal_over_discard}:
        count = list_options(layout, slots, hold_back, new_steps(ROUND_STEPS), lines)
        yield from (unpack_moves(line[: np.argmax(line == NO_MOVE)]) for line in lines[:count])

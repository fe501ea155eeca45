"""Estimates what a table is worth to a player who cannot see the stock, by playing it out.

The piles and the stock are sorted first, so the stock's true order never affects an estimate.
"""

import math
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

import numpy as np

from games.engine import WINNING_SCORE, Card, Log, Position, write
from games.solver._cache import Store, cached
from games.solver._kernels.compiling import Ints
from games.solver._kernels.steps import LONGEST_LINE, NO_MOVE, list_options
from games.solver._packing import new_steps, pack, unpack_moves
from games.solver._players import ROUND_STEPS, reference_player, sample_stocks
from games.solver._rounds import aligned, sorted_piles
from games.solver.practice import table_key

SAMPLES = 1600
# A table is as good as another if it is worth at most this many cards less.
TOLERANCE = 0.15
# A play that gives away fewer cards than this is no mistake: the loss may be sampling noise.
LEAST_MISTAKE = 0.3
# A play that gives away this many cards on the samples that every site shares is always a mistake.
SURE_MISTAKE = 0.45
# A comparison ends after any of these numbers of samples, if its result is already clear.
EARLY_STOPS = (32, 100, 400)
MOST_OPTIONS = 256


def expected_score(end: Position, store: Store) -> float:
    """Return the reference's mean final score if it deals onto this table."""
    return cached(store, "mean", _mean, _as_seen(end)) if end.stock else end.cleared


def is_as_good(end: Position, model: Position) -> bool:
    """Return whether the table `end` is worth about as much as `model`, or more."""
    if not end.stock:
        return end.cleared >= model.cleared
    return _is_as_good(_as_seen(end), _as_seen(model))


def is_sure_mistake(end: Position, model: Position, samples: int = SAMPLES) -> bool | None:
    """Return whether leaving the table `end` in place of `model` is a mistake, whatever the key.

    The marks cross every such play, and the proof of a deal relies on that. With fewer `samples`
    the answer is the same, or None if they leave it open.
    """
    end, model = _as_seen(end), _as_seen(model)
    if end == model:
        return False
    end, losses = aligned(end, model), np.empty(0, np.int64)
    while len(losses) < samples:
        batch = bisect(EARLY_STOPS, len(losses))
        losses = np.append(losses, _batch_scores(model, batch) - _batch_scores(end, batch))
        excess, error = losses.mean() - SURE_MISTAKE, _standard_error(losses)
        if len(losses) == len(_stocks(model.stock)) or not -error <= excess <= 3 * error:
            return bool(excess >= 0)
    return None


def good_tables(start: Position, model: Position, store: Store) -> list[str]:
    """Return the keys of the tables that the round can leave and that are as good as `model`."""
    return cached(store, "good tables", _good_tables, _as_seen(start), _as_seen(model))


def is_choice(start: Position, model: Position) -> bool:
    """Return whether some plausible play of the round is a mistake, compared with `model`."""
    tables = frozenset(_plausible_plays(start)) - {_as_seen(model)}
    if not start.stock:
        return any(end.cleared < model.cleared for end in tables)
    return bool(tables) and _any_is_a_mistake(tables, _as_seen(model))


def tempting_mistake(start: Position, model: Position, store: Store) -> tuple[Log, float] | None:
    """Return the plausible mistake that clears most, and the cards it loses against `model`."""
    plays = _plausible_plays(start)
    plays.pop(_as_seen(model), None)
    for end in sorted(plays, key=lambda end: (-end.cleared, end.piles)):
        if (loss := cached(store, "loss", _loss, end, _as_seen(model))) >= LEAST_MISTAKE:
            return plays[end], loss
    return None


def compared(
    ends: Iterable[Position], model: Position, batches: list[Ints], is_clear: Callable[[Ints], bool]
) -> Iterator[tuple[Position, Ints]]:
    """Play each table and `model` on the same stocks, and yield it with its gain on each stock.

    A table is yielded as soon as its result `is_clear`, or else after the last of the `batches`.
    """
    player, tables = reference_player(model.rules), {end: aligned(end, model) for end in ends}
    gains = dict.fromkeys(tables, np.empty(0, np.int64))
    for batch in batches:
        if not gains:
            break
        models = player.scores_after_dealing(model, batch)
        for end, earlier in list(gains.items()):
            scores = player.scores_after_dealing(tables[end], batch)
            gains[end] = np.append(earlier, scores - models)
            if batch is batches[-1] or is_clear(gains[end]):
                yield end, gains.pop(end)


def _plausible_plays(start: Position) -> dict[Position, Log]:
    """Return the plays that take every discard and fill every gap they can, by their tables."""
    return {
        end: moves
        for end, moves in _plays(start, hold_back=False)
        if all(end.piles) or all(len(pile) < 2 for pile in end.piles)
    }


def _as_seen(position: Position) -> Position:
    return Position(position.rules, sorted_piles(position), tuple(sorted(position.stock)))


@lru_cache(maxsize=16)
def _stocks(stock: tuple[Card, ...]) -> Ints:
    return sample_stocks(stock, SAMPLES, f"review:{write(stock)}")


@lru_cache(maxsize=1024)
def _batch_scores(end: Position, batch: int) -> Ints:
    stocks = _batches(_stocks(end.stock))[batch]
    return reference_player(end.rules).scores_after_dealing(end, stocks)


def _choice_stocks(end: Position) -> Ints:
    return sample_stocks(end.stock, EARLY_STOPS[-1], f"choice:{write(end.stock)}")


def _loss(end: Position, model: Position) -> float:
    if not end.stock:
        return model.cleared - end.cleared
    player, stocks = reference_player(model.rules), _choice_stocks(model)
    scores = player.scores_after_dealing(aligned(end, model), stocks)
    return float((player.scores_after_dealing(model, stocks) - scores).mean())


def _mean(end: Position) -> float:
    return float(reference_player(end.rules).scores_after_dealing(end, _stocks(end.stock)).mean())


# A day's players pass through the same few positions, so recent answers are kept in memory.
@lru_cache(maxsize=512)
def _is_as_good(end: Position, model: Position) -> bool:
    return bool(_those_as_good([end], model))


@lru_cache(maxsize=512)
def _any_is_a_mistake(ends: frozenset[Position], model: Position) -> bool:
    def is_clear(gains: Ints) -> bool:
        mean, margin = gains.mean(), 2.5 * _standard_error(gains)
        # A few dozen samples can miss a rare, large loss, so they acquit no table.
        is_acquitted = len(gains) > EARLY_STOPS[0] and mean - margin > -LEAST_MISTAKE
        return bool(is_acquitted or mean + margin <= -LEAST_MISTAKE)

    results = compared(ends, model, _batches(_choice_stocks(model)), is_clear)
    return any(gains.mean() <= -LEAST_MISTAKE for _, gains in results)


def _good_tables(start: Position, model: Position) -> list[str]:
    # The two kinds of play are listed apart, since each list is cut at MOST_OPTIONS, and the
    # many ways to hold a card back could crowd out the plays that take every discard.
    kinds = {False, start.rules.may_deal_over_discard}
    ends = {end for hold_back in kinds for end, _ in _plays(start, hold_back=hold_back)}
    # In a game that is all but won, dozens of tables tie. Comparing them in full takes seconds.
    level = _those_never_behind(ends - {model}, model)
    good = [model, *level, *_those_as_good(ends - {model} - level, model)]
    return sorted(table_key(end) for end in good)


def _those_never_behind(ends: set[Position], model: Position) -> set[Position]:
    """Return the tables that score at least as much as `model` on each of 100 stocks."""
    batches = np.array_split(_stocks(model.stock)[:100], 10)
    results = compared(ends, model, batches, lambda gains: gains.min() < 0)
    return {end for end, gains in results if gains.min() >= 0}


def _those_as_good(ends: Iterable[Position], model: Position) -> list[Position]:
    """Compare each table with `model` on the same stocks, and return those that keep up."""
    results = compared(ends, model, _batches(_stocks(model.stock)), _is_clearly_worse)
    return [end for end, gains in results if gains.mean() >= -TOLERANCE]


def _batches(stocks: Ints) -> list[Ints]:
    return np.split(stocks, [stop for stop in EARLY_STOPS if stop < len(stocks)])


def _is_clearly_worse(gains: Ints) -> bool:
    return bool(gains.mean() + 3 * _standard_error(gains) < -TOLERANCE)


def _standard_error(gains: Ints) -> float:
    return float(gains.std() / math.sqrt(len(gains)))


def _plays(start: Position, *, hold_back: bool) -> Iterator[tuple[Position, Log]]:
    """Yield up to MOST_OPTIONS plays of the round, each as its last table and its moves."""
    layout, slots, _ = pack(start)
    lines = np.empty((MOST_OPTIONS, LONGEST_LINE), np.int64)
    count = list_options(layout, slots, hold_back, new_steps(ROUND_STEPS), lines)
    for line in lines[:count]:
        end, moves = start, []
        for move in unpack_moves(line[: np.argmax(line == NO_MOVE)]):
            # The kernel goes on spreading the aces after a win, which the engine refuses.
            if end.stock or end.cleared < WINNING_SCORE:
                end = end.play(move)
                moves.append(move)
        yield _as_seen(end), tuple(moves)

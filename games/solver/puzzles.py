"""Finds puzzles in simulated games: rounds whose best play clearly beats a tempting one.

Every result follows from the seed, so a short run gives the first puzzles of a long one.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from games.engine import DEAL, PILES, STANDARD, Log, Position, deck_of_seed, rounds_of, write
from games.solver._field import round_players
from games.solver._kernels.compiling import Ints
from games.solver._kernels.habits import Habits
from games.solver._players import FALLIBILITY, BlindPlayer, reference_player, sample_stocks
from games.solver._playouts import LEAST_MISTAKE, SAMPLES, TOLERANCE, compared
from games.solver._rounds import after, aligned, best_last_round
from games.solver.findings import Explanation
from games.solver.mistakes import explain_mistake
from games.solver.practice import table_key

__all__ = ["MARGIN", "all_plays", "candidates", "confirmed", "lead", "tables_by_habit"]

# The best play leads the tempting one by at least this many cards. A review's mistake needs 0.3.
MARGIN = 0.5
# A round that can end on more tables than this is passed over, so that every play is judged.
_MOST_TABLES = 120
# The samples of each quick test, and the lead that passes it. Most rounds fail the first.
_QUICK_TESTS = ((48, 0.2), (300, MARGIN))
# A table's comparison with the best ends after any of these, if the result is already clear.
_STOPS = (24, 100, 400)
_TRIES_BY_EACH_PLAYER = 8

# Each table that a round can end on, by its key, with the shortest play that leaves it.
Plays = dict[str, tuple[Position, Log]]


class Candidate(NamedTuple):
    """A round that passed a quick test. Its stock is sorted, so the order of dealing is lost."""

    start: Position
    best: Log
    tempting: Log
    # The tempting play against the best, as `explain_mistake` gives it.
    explanation: Explanation
    # The share of the field that ends on each table, by its key.
    shares: dict[str, float]


class Confirmation(NamedTuple):
    """What the full test of a candidate adds."""

    # The cards by which the best play leads the tempting one, on fresh samples.
    worth: float
    # A play for each other table that is accepted.
    also_good: list[Log]
    # The share of the field that ends on no accepted table.
    missed_by: float
    # The plays that are refused, although no play clears more cards.
    greedy_misses: list[Log]


def candidates(seed: str, wants: Callable[[str], bool]) -> Iterator[Candidate]:
    """Yield, without end, the rounds of a fallible player's games that may make a puzzle.

    `wants` is given a reason's code, and says whether such puzzles are still needed.
    """
    player, reference = BlindPlayer(STANDARD, noise=FALLIBILITY), reference_player(STANDARD)
    weighing, habitual = round_players(STANDARD)
    for number in count(1):
        # No daily or numbered deal has a seed of this form.
        position = Position.opening(deck_of_seed(f"puzzles/{seed}/{number}"), STANDARD)
        for moves in rounds_of(player.play_game(position)[1]):
            start, end = (
                position._replace(stock=tuple(sorted(position.stock))),
                after(position, moves),
            )
            position = end.play(DEAL) if end.stock else end
            obvious = tables_by_habit(start, None)
            # Before the last deal, holding a card back is a choice even when there is no gap.
            if len(obvious) < 2 and len(start.stock) != len(PILES):
                continue
            best = reference.play_round(start)
            best_table = table_key(after(start, best))
            # Most rounds are decided by counting. They are told apart before any costly work.
            others = [_card_count(key) for key in obvious if key != best_table]
            if not others or (min(others) > _card_count(best_table) and not wants("clears_more")):
                continue
            shares = _shares_of_field(start, weighing, habitual)
            if best and (candidate := _candidate(start, best, shares, wants)):
                yield candidate


def confirmed(candidate: Candidate) -> Confirmation | None:
    """Judge every play of a candidate's round, and return None if it makes no clear puzzle.

    A play is accepted unless a review would call it a mistake. That is twice the tolerance of "as
    good", so sampling noise does not turn away a play that is as good.
    """
    start, best = candidate.start, after(candidate.start, candidate.best)
    tempting = after(start, candidate.tempting)
    if (worth := lead(best, tempting, "confirming")) < MARGIN:
        return None
    plays = all_plays(start)
    del plays[table_key(best)], plays[table_key(tempting)]
    losses = _losses([end for end, _ in plays.values()], best)
    if min(losses.values(), default=0) < -TOLERANCE:
        return None
    good = [key for key, loss in losses.items() if loss < LEAST_MISTAKE]
    found_by = sum(candidate.shares.get(key, 0) for key in (table_key(best), *good))
    most = max([best.cleared, *(end.cleared for end, _ in plays.values())])
    greedy = [play for key, (end, play) in plays.items() if end.cleared == most and key not in good]
    return Confirmation(worth, [plays[key][1] for key in good], 1 - found_by, greedy)


def lead(best: Position, other: Position, label: str, samples: int = SAMPLES) -> float:
    """Return the cards by which one table leads another, on samples that follow from `label`."""
    if not best.stock:
        return best.cleared - other.cleared
    player = reference_player(best.rules)
    stocks = sample_stocks(best.stock, samples, f"puzzle:{label}:{write(best.stock)}")
    others = player.scores_after_dealing(aligned(other, best), stocks)
    return float((player.scores_after_dealing(best, stocks) - others).mean())


def _candidate(
    start: Position, best: Log, shares: dict[str, float], wants: Callable[[str], bool]
) -> Candidate | None:
    """Try the table that the field prefers, apart from the best, as the tempting one."""
    end = after(start, best)
    others = {key: share for key, share in shares.items() if key != table_key(end)}
    if not others or not (plays := all_plays(start)):
        return None
    table, tempting = plays[max(sorted(others), key=others.__getitem__)]
    for samples, least in _QUICK_TESTS:
        if (worth := lead(end, table, f"choosing {samples}", samples)) < least:
            return None
    explanation = explain_mistake(start, tempting, best, worth)
    if not wants(explanation["reason"]["code"]):
        return None
    return Candidate(start, best, tempting, explanation, shares)


def _card_count(key: str) -> int:
    return len(key.replace("|", " ").split())


def all_plays(start: Position) -> Plays:
    """Return every way to end the round, or none if there are too many."""
    plays: Plays = {table_key(start): (start, ())}
    pending = list(plays.values())
    for position, moves in pending:
        for move in position.legal_moves():
            if move.kind != "d" and (key := table_key(end := position.play(move))) not in plays:
                plays[key] = end, (*moves, move)
                pending.append(plays[key])
        if len(plays) > _MOST_TABLES:
            return {}
    return plays


def _losses(ends: list[Position], best: Position) -> dict[str, float]:
    """Return what each table loses against `best`. A large loss is only roughly measured."""
    if not best.stock:
        return {table_key(end): best.cleared - end.cleared for end in ends}
    stocks = sample_stocks(best.stock, SAMPLES, f"puzzle:accepting:{write(best.stock)}")
    batches = np.split(stocks, [stop for stop in _STOPS if stop < len(stocks)])
    gains = dict(compared(ends, best, batches, _is_clearly_a_mistake))
    return {table_key(end): -float(gains[end].mean()) for end in ends}


def _is_clearly_a_mistake(gains: Ints) -> bool:
    return bool(gains.mean() + 3 * gains.std() / np.sqrt(len(gains)) < -LEAST_MISTAKE)


def _shares_of_field(
    start: Position, weighing: list[BlindPlayer], habitual: list[Habits]
) -> dict[str, float]:
    """Return the share of the field that ends the round on each table."""
    players: defaultdict[str, float] = defaultdict(float)
    tries = Counter(
        player.play_round(start) for player in weighing for _ in range(_TRIES_BY_EACH_PLAYER)
    )
    for moves, times in tries.items():
        players[table_key(after(start, moves))] += times / _TRIES_BY_EACH_PLAYER
    unthinking = tables_by_habit(start, None)
    thinking = {
        habits: tables_by_habit(start, habits)
        for habits in {each._replace(attention=1) for each in habitual}
    }
    for habits in habitual:
        for key, chance in thinking[habits._replace(attention=1)].items():
            players[key] += habits.attention * chance
        for key, chance in unthinking.items():
            players[key] += (1 - habits.attention) * chance
    return {key: each / (len(weighing) + len(habitual)) for key, each in players.items()}


def tables_by_habit(position: Position, habits: Habits | None) -> dict[str, float]:
    """Return the exact chance of each table for a player with `habits`, or who moves any card."""
    while discards := position.discards():
        position = position.play(discards[0])
    gap = position.piles.index(()) if () in position.piles else None
    moves = [each for each in position.legal_moves() if each.kind == "m" and each.target == gap]
    if not moves:
        return {table_key(position): 1}
    if habits and len(moves) > 1:
        worths = {}
        for move in moves:
            card = position.piles[move.source][-1]
            cleared, _ = best_last_round(position.play(move)._replace(stock=()))
            worths[move] = cleared + habits.rank_worth * card.rank + habits.ace_worth * card.is_ace
        moves = [move for move in moves if worths[move] == max(worths.values())]
    chances: defaultdict[str, float] = defaultdict(float)
    for move in moves:
        for key, chance in tables_by_habit(position.play(move), habits).items():
            chances[key] += chance / len(moves)
    return chances

"""The half of a review that knows the order of the stock."""

from itertools import pairwise
from typing import Any, NamedTuple

from games.engine import WINNING_SCORE, Log, Position, read_log, rounds_of, tokens
from games.solver._cache import Store, cached
from games.solver._rounds import Round
from games.solver.best import solve

NODES_PER_ROUND = 3_000_000


class Best(NamedTuple):
    """The best score from a position, or at least this score, and the round's moves towards it."""

    score: int
    proven: bool
    moves: Log


def best_by_round(rounds: list[Round], store: Store) -> list[Best]:
    """What could be reached from the start of each round, and last the final score."""
    found = [Best(rounds[-1].end.cleared, True, ())]
    for played in reversed(rounds):
        found.append(_best_before(played, found[-1], store))
    found.reverse()
    for index in range(1, len(found)):
        earlier, later = found[index - 1], found[index]
        # No play can raise the best score, so to match a proven one is a proof.
        if earlier.proven and later.score == earlier.score:
            found[index] = later._replace(proven=True)
    return found


def round_that_lost_the_win(found: list[Best]) -> int | None:
    for number, (before, left) in enumerate(pairwise(found)):
        if before.score == WINNING_SCORE and left.score < WINNING_SCORE and left.proven:
            return number
    return None


def _best_before(played: Round, later: Best, store: Store) -> Best:
    if later.score == WINNING_SCORE:
        return Best(WINNING_SCORE, True, played.moves)
    best = cached(store, "hindsight", _solve, played.start)
    # The player's own moves are the best line whenever they gave nothing away.
    if later.score >= best["score"]:
        return Best(later.score, best["proven"], played.moves)
    return Best(best["score"], best["proven"], read_log(best["moves"]))


def _solve(position: Position) -> dict[str, Any]:
    score, proven, moves = solve(position, seconds=None, nodes=NODES_PER_ROUND)
    return {"score": score, "proven": proven, "moves": tokens(rounds_of(moves)[0])}

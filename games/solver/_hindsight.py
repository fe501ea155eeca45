"""The part of a review that uses the true order of the stock."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from games.engine import WINNING_SCORE, Position, read_log, rounds_of, tokens
from games.solver._cache import Store, cached
from games.solver._players import reference_player
from games.solver._rounds import Round
from games.solver.best import Solution, solve

NODES_PER_ROUND = 3_000_000


def best_by_round(rounds: list[Round], store: Store) -> list[Solution]:
    """List the best score from the start of each round, followed by the game's final score.

    The `moves` of each are only those of its own round.
    """
    bests = [Solution(rounds[-1].end.cleared, True, ())]
    for played in reversed(rounds):
        bests.append(_best_before(played, bests[-1], store))
    bests.reverse()
    for index in range(1, len(bests)):
        earlier, later = bests[index - 1], bests[index]
        # The best score can only fall, so one that equals an earlier proven score is proven too.
        if earlier.proven and later.score == earlier.score:
            bests[index] = later._replace(proven=True)
    return bests


def good_play_by_round(rounds: list[Round]) -> list[int]:
    """List what the reference scores on the true stock from the start of each round.

    The game's final score comes last, so each fall in the list is what one round really cost.
    """
    reference = reference_player(rounds[0].start.rules)
    return [*(reference.play_game(each.start)[0] for each in rounds), rounds[-1].end.cleared]


def last_round_won_by_good_play(rounds: list[Round], judged: Iterable[int]) -> int | None:
    """Return the last of the `judged` rounds from whose start the reference wins a lost game."""
    scores = good_play_by_round(rounds)
    if scores[-1] == WINNING_SCORE:
        return None
    return max((number for number in judged if scores[number] == WINNING_SCORE), default=None)


def last_winnable_round(bests: list[Solution]) -> int | None:
    """Return the round after which no play could win, if that is proven."""
    for number, (before, left) in enumerate(pairwise(bests)):
        if before.score == WINNING_SCORE and left.score < WINNING_SCORE and left.proven:
            return number
    return None


def _best_before(played: Round, later: Solution, store: Store) -> Solution:
    if later.score == WINNING_SCORE:
        return Solution(WINNING_SCORE, True, played.moves)
    best = cached(store, "hindsight", _solve, played.start)
    # The player's own moves are the best line whenever they gave nothing away.
    if later.score >= best["score"]:
        return Solution(later.score, best["proven"], played.moves)
    return Solution(best["score"], best["proven"], read_log(best["moves"]))


def _solve(position: Position) -> dict[str, Any]:
    score, proven, moves = solve(position, seconds=None, nodes=NODES_PER_ROUND)
    return {"score": score, "proven": proven, "moves": tokens(rounds_of(moves)[0])}

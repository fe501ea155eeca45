"""The thorough check that a deal needs no luck: whoever plays every choice well wins it."""

from collections.abc import Iterator

import numpy as np

from games.engine import PILES, WINNING_SCORE, Deck, Log, Position, Rules
from games.solver import _field
from games.solver._kernels.steps import LONGEST_LINE, NO_MOVE, list_options
from games.solver._packing import new_steps, pack, pack_cards, unpack_moves
from games.solver._players import ROUND_STEPS, BlindPlayer, reference_player
from games.solver._playouts import MOST_OPTIONS, is_as_good, is_choice
from games.solver._rounds import Round, after, split_game

# The promise is 85%. Asking for 95% of this many games leaves room for the error of sampling.
_CLOSE_CALL_GAMES, _LEAST_CLOSE_CALL_WINS = 5 * _field.ALL_ORDERS, 0.95
# The win must depend on at least this many rounds.
LEAST_DECIDING_ROUNDS = 3


def flawless_win(deck: Deck, rules: Rules) -> Log | None:
    """Return the reference's winning line if the deal keeps the promise, and otherwise None.

    On that line, several rounds must have a play that loses the win. Each such play must be one
    that a review shows as a miss, so that nobody gets every mark and still loses by it.
    """
    reference = reference_player(rules)
    score, line = reference.play_game(Position.opening(deck, rules))
    if score < WINNING_SCORE:
        return None
    packed = np.array(pack_cards(deck), np.int64)
    if _field.close_call_win_rate(packed, rules, _CLOSE_CALL_GAMES) < _LEAST_CLOSE_CALL_WINS:
        return None
    # The last round hides no card, so it has no close calls.
    rounds = split_game(deck, line, rules)[:-1]
    deciding = [(each, ends) for each in rounds if (ends := _losing_tables(each, reference))]
    if len(deciding) < LEAST_DECIDING_ROUNDS:
        return None
    # Late rounds are the quickest to play out, so they are the first chance to refuse the deal.
    for played, ends in reversed(deciding):
        if any(is_as_good(end, played.end) for end in ends):
            return None
        if not _is_shown(played, ends):
            return None
    return line


def _is_shown(played: Round, losing: list[Position]) -> bool:
    """Return whether the round gets a mark, or is lost only by skipping a discard or a gap."""
    return not any(map(_is_plausible, losing)) or is_choice(played.start, played.end)


def _is_plausible(end: Position) -> bool:
    return not end.discards() and (all(end.piles) or max(map(len, end.piles)) < 2)


def _losing_tables(played: Round, reference: BlindPlayer) -> list[Position]:
    """Return the tables that the round can leave, from which the reference goes on to lose."""
    stock = np.array([pack_cards(played.start.stock)], np.int64)
    ends = dict.fromkeys(_tables(played.start))
    return [end for end in ends if reference.scores_after_dealing(end, stock)[0] < WINNING_SCORE]


def _tables(start: Position) -> Iterator[Position]:
    """Yield the table after each play that the reference considers, with its piles in place."""
    hold_back = start.rules.may_deal_over_discard and len(start.stock) == len(PILES)
    layout, slots, _ = pack(start)
    lines = np.empty((MOST_OPTIONS, LONGEST_LINE), np.int64)
    count = list_options(layout, slots, hold_back, new_steps(ROUND_STEPS), lines)
    for line in lines[:count]:
        yield after(start, unpack_moves(line[: np.argmax(line == NO_MOVE)]))

"""The proof that a deal needs no luck: every game on it that makes no mistake is won.

The proof follows, on the real deck, each play that is not a sure mistake. It covers the plays that
take their discards, with any gap filled or not, and every play before the last draw.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np

from games.engine import DEAL, PILES, WINNING_SCORE, Deck, Position, Rules
from games.solver._packing import pack_cards
from games.solver._players import reference_player
from games.solver._playouts import EARLY_STOPS, SAMPLES, is_sure_mistake
from games.solver._rounds import after, split_game

# The win must depend on at least this many rounds.
LEAST_DECIDING_ROUNDS = 3
# This bounds the work of one proof. A deal that can lead to more tables is refused.
_MOST_TABLES = 3000


class _TooManyTables(Exception):
    pass


def needs_no_luck(deck: Deck, rules: Rules) -> bool:
    """Return whether every game without a mistake wins the deal, and several rounds can lose it."""
    proof = _Proof(rules)
    score, line = proof.reference.play_game(Position.opening(deck, rules))
    if score < WINNING_SCORE:
        return False
    # Late rounds are the quickest to prove, so they are the first chance to refuse the deal.
    starts = [played.start for played in reversed(split_game(deck, line, rules)[:-1])]
    try:
        if sum(not all(proof.tables(start).values()) for start in starts) < LEAST_DECIDING_ROUNDS:
            return False
        # Only the last pass proves anything. The others refuse most deals with far less work.
        passes = product((*EARLY_STOPS, SAMPLES), starts)
        return all(proof.holds_from(start, samples) for samples, start in passes)
    except _TooManyTables:
        return False


class _Proof:
    """The search of one deal, which remembers the positions that it has seen."""

    def __init__(self, rules: Rules) -> None:
        self.reference = reference_player(rules)
        self._holds: dict[tuple[Position, int], bool] = {}
        self._tables: dict[Position, dict[Position, bool]] = {}
        self._table_count = 0

    def holds_from(self, start: Position, samples: int) -> bool:
        """Return whether every game from the start of this round wins, unless it has a mistake.

        A play that so many samples leave in doubt is taken for a mistake.
        """
        if (start, samples) not in self._holds:
            self._holds[start, samples] = self._search(start, samples)
        return self._holds[start, samples]

    def tables(self, start: Position) -> dict[Position, bool]:
        """Return each table that the round can leave, and whether the reference wins from it."""
        if start not in self._tables:
            stock, wins = np.array([pack_cards(start.stock)], np.int64), {}
            for end in _ends_of_round(start):
                self._table_count += 1
                if self._table_count > _MOST_TABLES:
                    raise _TooManyTables
                wins[end] = self.reference.scores_after_dealing(end, stock)[0] == WINNING_SCORE
            self._tables[start] = wins
        return self._tables[start]

    def _search(self, start: Position, samples: int) -> bool:
        model = after(start, self.reference.play_round(start))
        for end, wins in self.tables(start).items():
            # The last round hides no card, so any play in it that misses a win is a mistake.
            if wins and len(end.stock) == len(PILES):
                continue
            if is_sure_mistake(end, model, samples) is not False:
                continue
            if not (wins and self.holds_from(end.play(DEAL), samples)):
                return False
        return True


def _ends_of_round(start: Position) -> Iterator[Position]:
    """Yield the table after each play of a round that the proof covers."""
    may_hold = start.rules.may_deal_over_discard and len(start.stock) == len(PILES)
    seen, pending = {start}, [start]
    while pending:
        position = pending.pop()
        moves = [move for move in position.legal_moves() if move != DEAL]
        if moves and moves[0].kind == "x" and not may_hold:
            # Discards lead to the same table in any order, and before or after a move to a gap.
            moves = moves[:1]
        else:
            yield position
        for move in moves:
            is_lone_card = move.kind == "m" and len(position.piles[move.source]) == 1
            if not is_lone_card and (reached := position.play(move)) not in seen:
                seen.add(reached)
                pending.append(reached)

"""The built-in players, which are also the landmarks of the arena's board."""

import random

from games.engine import DEAL, Move
from games.kit._table import Bot, Table

# The blind player works out a whole round at once. This holds its move for each table on the way.
_plan: dict[Table, Move] = {}


def careless(table: Table) -> Move:
    """Take every discard, and fill gaps at random."""
    moves = _eager_moves(table)
    return random.choice(moves) if moves else DEAL


def sensible(table: Table) -> Move:
    """Fill a gap with the card that clears most in this round. Ties go to the highest card."""

    def liking(move: Move) -> tuple[int, int]:
        return _most_cleared(table.play(move)), table.piles[move.source][-1].rank

    moves = _eager_moves(table)
    return moves[0] if len(moves) == 1 else max(moves, key=liking, default=DEAL)


def blind(table: Table) -> Move:
    """Play as the solver's blind player, which weighs each play against the unseen cards."""
    if planned := _plan.get(table):
        return planned
    from games.solver.blind import suggest  # Loads Numba, which most bots do not need.

    moves = (*suggest(table.rules, table.piles, table.unseen), DEAL)
    _plan.clear()
    for move in moves[: moves.index(DEAL)]:
        _plan[table] = move
        table = table.play(move)
    _plan[table] = DEAL
    return moves[0]


def _eager_moves(table: Table) -> list[Move]:
    """Return the first discard, or else each move to the first gap that uncovers a card."""
    moves = table.legal_moves()
    if moves and moves[0].kind == "x":
        return moves[:1]
    to_gaps = [move for move in moves if move.kind == "m" and len(table.piles[move.source]) > 1]
    return [move for move in to_gaps if move.target == to_gaps[0].target]


def _most_cleared(table: Table) -> int:
    after = (_most_cleared(table.play(move)) for move in _eager_moves(table))
    return max(after, default=table.cleared)


BUILT_IN: dict[str, Bot] = {"careless": careless, "sensible": sensible, "blind": blind}

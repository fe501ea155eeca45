"""The table that a bot is shown, which is a position without the order of its stock."""

from collections.abc import Callable
from dataclasses import dataclass

from games.engine import DEAL, PACK, Card, Move, Position, Rules, write


@dataclass(frozen=True, slots=True)
class Table:
    """What a player can see: four piles, bottom card first, and which cards are still to come."""

    rules: Rules
    piles: tuple[tuple[Card, ...], ...]
    unseen: frozenset[Card]

    @property
    def cleared(self) -> int:
        return len(PACK) - len(self.unseen) - sum(map(len, self.piles))

    def legal_moves(self) -> list[Move]:
        """Return the discards, then the moves to a gap, then the deal."""
        return position_of(self).legal_moves()

    def play(self, move: Move) -> "Table":
        """Return the table after a discard or a move to a gap, for looking ahead."""
        if move == DEAL:
            raise ValueError("A bot cannot look past a deal: nobody knows which cards will come.")
        return Table(self.rules, position_of(self).play(move).piles, self.unseen)

    def __str__(self) -> str:
        piles = [
            f"pile {number}: {write(pile) or '-'}" for number, pile in enumerate(self.piles, 1)
        ]
        return "\n".join([*piles, f"unseen: {write(sorted(self.unseen)) or '-'}"])


Bot = Callable[[Table], Move]


def table_of(position: Position) -> Table:
    # A set's order of iteration can betray the order in which it was filled.
    return Table(position.rules, position.piles, frozenset(sorted(position.stock)))


def position_of(table: Table) -> Position:
    """Return a position for judging moves within a round. Its stock's order means nothing."""
    return Position(table.rules, table.piles, tuple(table.unseen))

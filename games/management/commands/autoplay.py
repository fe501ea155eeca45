from typing import Any

from games.engine import Position, tokens
from games.management.commands.solve import DeckCommand
from games.solver.blind import autoplay


class Command(DeckCommand):
    help = "Play each deck without seeing the stock, and print SCORE MOVES..."

    def handle(self, *args: Any, file: str, rules: str, **options: Any) -> None:
        self.answer_each(_answer, file, rules)


def _answer(opening: Position) -> list[str]:
    moves = autoplay(opening)
    cleared = sum(move.kind == "x" for move in moves)
    return [str(cleared), *tokens(moves)]

from collections.abc import Iterator
from typing import Any

from games.engine import Deck, Position, Rules
from games.management.commands.solve import Answer, DeckCommand
from games.solver.blind import autoplay


class Command(DeckCommand):
    help = "Play each deck without seeing the stock, and print SCORE MOVES..."

    def handle(self, *args: Any, file: str, rules: str, **options: Any) -> None:
        self.answer_each(_answer, file, rules)


def _answer(decks: list[Deck], rules: Rules) -> Iterator[Answer]:
    for deck in decks:
        moves = autoplay(Position.opening(deck, rules))
        yield str(sum(move.kind == "x" for move in moves)), moves

import gc
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from common.text import read_file_argument
from games.engine import RULE_SETS, STANDARD, Deck, Log, Rules, UnreadableDeck, read_deck
from games.engine.moves import TOKEN_OF_MOVE
from games.solver.best import DEFAULT_SECONDS, solve_decks

# What stands before the moves on a deck's line, and the moves.
Answer = tuple[str, Log]


class DeckCommand(BaseCommand):
    """A command that reads a deck a line, and answers each with a line."""

    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="A deck a line; - is standard input.")
        parser.add_argument("--rules", choices=RULE_SETS, default=STANDARD.name)

    def answer_each(
        self, answer: Callable[[list[Deck], Rules], Iterable[Answer]], file: str, rules: str
    ) -> None:
        decks, to_terminal = _read_decks(file), self.stdout.isatty()
        answers = answer(decks, RULE_SETS[rules])
        # `disable=None` shows the bar only on a terminal.
        with tqdm(answers, total=len(decks), unit="deck", disable=None, leave=False) as bar:
            for result, moves in bar:
                if to_terminal:
                    bar.clear()
                self.stdout.write(" ".join([result, *map(TOKEN_OF_MOVE.__getitem__, moves)]))

    def run_from_argv(self, argv: list[str]) -> None:
        # Collecting would walk Django, Numba and every deck over and over, and again at exit.
        gc.freeze()
        gc.set_threshold(100_000)
        super().run_from_argv(argv)
        gc.freeze()


def _read_decks(file: str) -> list[Deck]:
    decks = []
    for number, line in enumerate(read_file_argument(file).splitlines(), start=1):
        # A spreadsheet saves an empty row as a line of separators.
        if any(map(str.isalnum, line.partition("#")[0])):
            try:
                decks.append(read_deck(line))
            except UnreadableDeck as error:
                raise CommandError(f"Line {number}: {error}") from error
    if not decks:
        raise CommandError("There is no deck to read: write the 52 cards of each on one line.")
    return decks


class Command(DeckCommand):
    help = "Print the best score of each deck with all cards known: SCORE proven|open MOVES..."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--seconds",
            type=float,
            default=DEFAULT_SECONDS,
            help="The time allowed for each deck (default: %(default)g).",
        )

    def handle(self, *args: Any, file: str, rules: str, seconds: float, **options: Any) -> None:
        if not seconds > 0:
            raise CommandError(f"--seconds must be more than 0, not {seconds:g}.")

        def answer(decks: list[Deck], rule_set: Rules) -> Iterator[Answer]:
            for score, proven, moves in solve_decks(decks, rule_set, seconds=seconds):
                yield f"{score} {'proven' if proven else 'open'}", moves

        self.answer_each(answer, file, rules)

from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from common.text import read_file_argument
from games.engine import (
    RULE_SETS,
    EngineError,
    RefusedMove,
    Status,
    read_deck,
    replay,
    write,
)
from games.logfile import read_header, read_logfile


class Command(BaseCommand):
    help = "Print the verdict on a log. The exit status is 1 if it is refused."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--deck", help="52 cards; default: the file's '# deck:' line")
        parser.add_argument(
            "--rules",
            type=str.lower,
            choices=RULE_SETS,
            help="default: the file's '# rules:' line, or standard",
        )
        parser.add_argument("file", metavar="FILE", help="the log, or - for standard input")

    def handle(self, *args: Any, **options: Any) -> None:
        text = read_file_argument(options["file"])
        header = read_header(text)
        if not (deck := options["deck"] or header.deck):
            raise CommandError("Give --deck: the file has no '# deck:' line.")
        if (rules := options["rules"] or header.rules or "standard") not in RULE_SETS:
            raise CommandError(f"The file's rules must be one of {', '.join(RULE_SETS)}.")
        try:
            position = replay(read_deck(deck), read_logfile(text), RULE_SETS[rules]).position
        except RefusedMove as refusal:
            self.stdout.write(f"{refusal.code} at move {refusal.move_number}: {refusal}")
            raise SystemExit(1) from refusal
        except EngineError as error:
            raise CommandError(str(error)) from error
        stock = len(position.stock)
        is_ended = header.ended_early and position.status is Status.PLAYING
        status = Status.ENDED if is_ended else position.status
        self.stdout.write(f"{status}: {position.cleared} cleared, {stock} in the stock")
        for number, pile in enumerate(position.piles, start=1):
            self.stdout.write(f"pile {number}: {write(pile) or '-'}")
        if not is_ended and (moves := position.legal_moves()):
            self.stdout.write(f"legal moves: {write(moves)}")

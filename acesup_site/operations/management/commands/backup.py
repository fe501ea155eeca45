import signal
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from acesup_site.operations.backups import write_backup


class Command(BaseCommand):
    help = "Write the whole database and the secrets to one file, while the site runs."

    def run_from_argv(self, argv: list[str]) -> None:
        # An ordinary exit removes the unfinished file.
        for number in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, lambda received, _: sys.exit(128 + received))
        super().run_from_argv(argv)

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            rows = write_backup(options["file"])
        except OSError as error:
            raise CommandError(f"Cannot write {options['file']}: {error.strerror}.") from error
        self.stdout.write(f"Wrote {rows:,} rows to {options['file']}. It holds secrets: guard it.")

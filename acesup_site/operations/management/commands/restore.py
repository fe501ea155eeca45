from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from acesup_site.operations.backups import restore_backup
from common import environment, keys


class Command(BaseCommand):
    help = "Fill an empty database, SQLite or PostgreSQL, from a backup of either."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        rows = restore_backup(options["file"])
        self.stdout.write(f"Restored {rows:,} rows.")
        for name in filter(environment.verbatim, keys.wrong_secrets()):
            self.stdout.write(f"{name} is not the backup's. Unset it before you start the site.")

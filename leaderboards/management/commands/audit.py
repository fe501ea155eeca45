from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.services.records import audit_games
from leaderboards.services.audit import audit_entries, audit_tallies


class Command(BaseCommand):
    help = "Replay every stored log, and check every score, total and rank against the result."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--rebuild", action="store_true", help="mend what differs")

    def handle(self, *args: Any, **options: Any) -> None:
        found = self._audit(mend=options["rebuild"])
        if found and options["rebuild"]:
            self.stdout.write(f"Rebuilt after {found} differences. Checking again.")
            found = self._audit(mend=False)
        if found:
            raise CommandError(f"Differences: {found}. `audit --rebuild` mends derived data.")
        self.stdout.write("Every score and rank matches the logs.")

    def _audit(self, *, mend: bool) -> int:
        found = 0
        for audit in (audit_games, audit_entries, audit_tallies):
            for difference in audit(mend=mend):
                self.stdout.write(difference)
                found += 1
        return found

import secrets
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import transaction
from tqdm import tqdm

from acesup_site.operations.demo import VISITOR, simulate
from acesup_site.operations.serving import setup
from common import agreement
from common.players.models import Player


class Command(BaseCommand):
    help = "Fill a migrated database that has no players with a month of simulated play."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--days", type=int, default=30, help="from 4 to 30; default: 30")
        parser.add_argument("--port", type=int, help="then serve the site on this port")
        parser.add_argument("--host", default="127.0.0.1", help="default: 127.0.0.1")

    def handle(self, *args: Any, days: int, host: str, port: int | None, **options: Any) -> None:
        # Fewer days would finish no season, and many more would use up the graded deals.
        if not 4 <= days <= 30:
            raise CommandError("--days must be from 4 to 30.")
        if port is not None:
            setup.free_address(host, port)
        password = secrets.token_hex(6)
        try:
            self._fill(days, password)
        except KeyboardInterrupt:
            raise CommandError("Stopped, and nothing was stored.") from None
        self.stdout.write(f'Sign in as "{VISITOR}", with the password {password}')
        if port is not None:
            self.stdout.flush()
            call_command("serve", host=host, port=port)

    @transaction.atomic
    def _fill(self, days: int, password: str) -> None:
        """Store everything or nothing, since a second run would refuse the first one's players."""
        agreement.check()
        if Player.objects.exists():
            raise CommandError(
                "This database has players, so it is left as it is. For a demo, set "
                "ACESUP_DATA_DIR to a new folder, unset DATABASE_URL, and run `migrate` first."
            )
        self.stdout.write(f"Playing {days} days. The first time, this also compiles the solver.")
        list(tqdm(simulate(days, password), total=days + 1, unit="day"))

from argparse import ArgumentParser, ArgumentTypeError
from datetime import date
from typing import Any

from django.core.management import BaseCommand, CommandError

from common import startup
from games import days
from games.selectors.deals import today
from games.services.deals import DAYS_READY, make_missing_deals

_MOST_DAYS = 3660


def _day(written: str) -> date | None:
    try:
        return None if written.strip().lower() == "today" else days.read_date(written.strip())
    except ValueError:
        raise ArgumentTypeError(f"{written!r} is not a date written YYYY-MM-DD") from None


class Command(BaseCommand):
    help = "Make the daily deals that are missing, for past dates too."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--from", dest="first", type=_day, metavar="DATE", help="default: today"
        )
        parser.add_argument("--days", type=int, default=DAYS_READY, metavar="N", help="default: 7")

    def handle(self, *args: Any, **options: Any) -> None:
        first, count = options["first"], options["days"]
        if first and first < date.min + 3 * days.DAY:
            raise CommandError("--from is too early.")
        if not 1 <= count <= min(_MOST_DAYS, (date.max - (first or date.min)).days - 2):
            raise CommandError(f"--days must be from 1 to {_MOST_DAYS}, and end before year 10000.")
        # As `serve` does, so that this can be the first command on a new site.
        startup.migrate()
        made = 0
        for deal in make_missing_deals(first or today(), count):
            self.stdout.write(f"{deal.date} {deal.rules} {deal.difficulty} par {deal.par}")
            made += 1
        self.stdout.write(f"Made {made}; {count - made} already there.")

"""The admin site's first page at two sizes of site, on PostgreSQL: python -m benchmarks.overview

Every player has a game of today's deal, and one in a thousand has an open report. The larger site
should take less than twice as long as the smaller.
"""

import argparse
import json
import statistics
import tempfile
import time
from datetime import timedelta
from pathlib import Path

from tests.support.processes import Postgres, Site

_PAGES = ("/admin/", "/metrics")
_TOKEN = "benchmark"


def fill(players: int) -> float:
    """Fill the database, and return the seconds that a worker takes to count its days."""
    from django.db import connection

    from acesup_site.staff.dashboard.counting import DAYS_SHOWN, count_days
    from acesup_site.staff.moderation.models import Report
    from benchmarks.boards import filling
    from common.players.models import Player
    from games.selectors.deals import today

    deals = [filling.add_deal(today() - timedelta(ago)) for ago in range(DAYS_SHOWN)]
    filling.add_players(players)
    operator = Player.objects.create_superuser("operator")
    reported = Player.objects.order_by("pk")[: players // 1000]
    Report.objects.bulk_create(
        Report(reporter=operator, player=each, name=str(each)) for each in reported
    )
    filling.add_unfinished_games(deals[0])
    connection.cursor().execute("VACUUM ANALYZE")
    start = time.perf_counter()
    while count_days():
        pass
    return time.perf_counter() - start


def read(players: int) -> dict[str, float]:
    """Return the median milliseconds of a whole request for each page."""
    from django.test import Client

    from common.players.models import Player

    client = Client(headers={"Authorization": f"Bearer {_TOKEN}"})
    client.force_login(Player.objects.get(is_superuser=True))
    if f"{players + 1:,}" not in client.get(_PAGES[0]).text:
        raise RuntimeError("The page does not show today's players.")

    def time_request(page: str) -> float:
        start = time.perf_counter()
        if client.get(page).status_code != 200:
            raise RuntimeError(f"{page} failed.")
        return 1000 * (time.perf_counter() - start)

    return {page: statistics.median(time_request(page) for _ in range(50)) for page in _PAGES}


def main(folder: Path, postgres: Postgres, players: int) -> None:
    def call(site: Site, function: str, size: int) -> str:
        """Run a function of this module inside the site, where Django is set up."""
        imports = f"import json; from benchmarks.overview import {function}"
        return site.python(f"{imports}; print(json.dumps({function}({size})))")

    sites = {
        size: Site(folder, DATABASE_URL=postgres.new_database(), ACESUP_METRICS_TOKEN=_TOKEN)
        for size in (1000, players)
    }
    for size, site in sites.items():
        site.run("migrate")
        print(f"A worker counts {size:,} players in {float(call(site, 'fill', size)):.1f} s")
    sites[players].run("collectstatic", "--no-input")
    small, large = (json.loads(call(site, "read", size)) for size, site in sites.items())
    print(f"Median ms of a whole request, at 1,000 and at {players:,} players")
    for page in _PAGES:
        print(
            f"  {page:10} {small[page]:5.1f} {large[page]:5.1f}  x{large[page] / small[page]:.2f}"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1_000_000)
    options, server = parser.parse_args(), Postgres()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            main(Path(scratch), server, options.players)
    finally:
        server.remove()

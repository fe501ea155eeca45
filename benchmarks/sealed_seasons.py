"""Whether one worker has many sealed seasons' deals ready by their midnight, on SQLite."""

import argparse
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import Any

from tests.support.processes import Site, wait_for

# Every season begins at the same midnight.
_FILL = """
from django.db import transaction
from common.players.models import Player
from games.days import DAY
from games.selectors.deals import today
from leaderboards.seasons.models import Season
from leaderboards.seasons.services import create_season
from leaderboards.services.leagues import create_league
with transaction.atomic():
    for number in range({seasons}):
        owner = Player.objects.create(username=f"p{{number + 2000}}")
        dates = dict(first_day=today() + DAY, last_day=today() + 30 * DAY)
        create_season(create_league(owner, "L"), owner, name="S", sealed=True, **dates)
print(Season.objects.count())
"""


def main(site: Site, seasons: int) -> None:
    site.run("make_deals", "--days=1")
    site.python(_FILL.format(seasons=seasons))
    start = time.monotonic()
    site.serve("--only=daily", "--only=beat", wait=False)
    with closing(sqlite3.connect(site.folder / "acesup.sqlite3")) as database:

        def value(query: str) -> Any:
            return database.execute(query).fetchone()[0]

        own = "SELECT count(*) FROM games_deal WHERE series_id = 'daily'"
        silence = "SELECT (julianday() - julianday(at)) * 86400 FROM operations_heartbeat"
        longest = 0.0
        wait_for(lambda: value("SELECT count(*) FROM operations_heartbeat WHERE queue = 'daily'"))
        while value(own) < 14 or value(own.replace("=", "!=")) < seasons:
            time.sleep(1)
            longest = max(longest, value(f"{silence} WHERE queue = 'daily'"))
    seconds = time.monotonic() - start
    print(f"The sealed deals and the site's took {seconds:.0f} s: {seconds / 864:.1f}% of a day")
    print(f"Meanwhile a task sent every 20 s ran at least every {longest:.0f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seasons", type=int, default=1000)
    with tempfile.TemporaryDirectory() as scratch:
        running = Site(Path(scratch))
        try:
            main(running, parser.parse_args().seasons)
        finally:
            running.stop()

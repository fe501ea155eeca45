"""How long one worker takes over reminders that are all due at once, on SQLite.

A quarter of them go to a slow push service. The worker must also make the site's deals meanwhile.
"""

import argparse
import json
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from tests.support.processes import Site
from tests.support.push import PushService

_LONGEST_RUN = 900
# The zone is one whose hour began less than 30 minutes ago, so that no reminder becomes late.
_FILL = """
import json
from zoneinfo import ZoneInfo
from django.db import transaction
from django.utils import timezone
from common.players.models import Player
from acesup_site.accounts.sessions import SessionStore
from acesup_site.reminders.models import Reminder
from acesup_site.reminders.selectors import BROWSER_KEY
from acesup_site.reminders.subscriptions import service_of
now = timezone.now()
zone = "UTC" if now.minute < 30 else "Asia/Kolkata"
with transaction.atomic():
    for subscription in json.load(open("subscriptions.json")):
        player, session = Player.objects.create(), SessionStore()
        session.update({"_auth_user_id": str(player.pk), BROWSER_KEY: "b"})
        session.create()
        Reminder.objects.create(
            player=player, hour=now.astimezone(ZoneInfo(zone)).hour, time_zone=zone, language="en",
            browser="b", service=service_of(subscription["endpoint"]), site_host="example.org",
            due_at=now, **subscription,
        )
print("filled")
"""
_SILENCE = """
SELECT (julianday() - julianday(at)) * 86400 FROM operations_heartbeat WHERE queue = 'daily'
"""


def main(site: Site, quick: PushService, slow: PushService, reminders: int) -> None:
    site.run("make_deals", "--days=1")
    subscriptions = [(quick if number % 4 else slow).subscribe() for number in range(reminders)]
    (site.folder / "subscriptions.json").write_text(json.dumps(subscriptions))
    site.python(_FILL)
    start, silence = time.monotonic(), 0.0
    site.serve("--only=daily", "--only=beat", wait=False)
    goals: dict[str, Callable[[], bool]] = {
        "The site's fortnight of deals was made": lambda: (
            site.query("SELECT count(*) FROM games_deal")[0][0] >= 14
        ),
        "The quick service had all of its own": lambda: len(quick.received) >= len(quick.browsers),
        "The slow service had all of its own": lambda: len(slow.received) >= len(slow.browsers),
    }
    while goals and time.monotonic() - start < _LONGEST_RUN:
        time.sleep(1)
        silence = max(silence, 0, *(row[0] for row in site.query(_SILENCE)))
        for goal in [goal for goal, is_met in goals.items() if is_met()]:
            print(f"{goal} after {time.monotonic() - start:.0f} s", flush=True)
            del goals[goal]
    copies = Counter((each.origin, path) for each in (quick, slow) for path in each.paths)
    print(f"Arrived: {len(quick.received) + len(slow.received)} of {reminders}")
    print(f"Sent twice: {sum(count > 1 for count in copies.values())}")
    print(f"Longest gap between the worker's heartbeats, which are due every 20 s: {silence:.0f} s")
    for worker in site.processes("--queues=daily"):
        seconds, megabytes = sum(worker.cpu_times()[:2]), worker.memory_info().rss / 2**20
        print(f"The worker used {seconds:.0f} s of processor time, and holds {megabytes:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reminders", type=int, default=10_000)
    parser.add_argument("--delay", type=float, default=5, help="the slow service's, in seconds")
    options = parser.parse_args()
    services = PushService(), PushService(options.delay)
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder), ACESUP_PUSH_SERVICES=" ".join(each.origin for each in services))
        try:
            main(site, *services, options.reminders)
        finally:
            site.stop()

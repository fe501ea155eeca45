"""Real games over HTTP against a bare DRF view on the same server: python -m benchmarks.load"""

import argparse
import csv
import json
import random
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from secrets import token_hex
from statistics import fmean

import requests

from benchmarks.habits import CARELESS
from games.engine import STANDARD, read_deck, tokens
from tests.support.processes import Postgres, Redis, Site, wait_for

USUAL_CLIENTS = 4
_MOST_GAMES_A_SECOND = 150

_MAKE_PLAYERS = """
import json
from django.db import transaction
from acesup_site.accounts.services import new_token
with transaction.atomic():
    players = Player.objects.bulk_create(Player(username=f"{prefix}-{{n}}") for n in range({count}))
    print(json.dumps([new_token(player) for player in players]))
"""
_SHOW_DECK = "from games.services.deals import opened_deal; print(opened_deal('today').deck)"


@cache
def careless_logs(site: Site) -> list[list[str]]:
    deck, chance = read_deck(site.python(_SHOW_DECK)), random.Random(0)
    return [tokens(CARELESS.play(deck, STANDARD, chance)[1]) for _ in range(200)]


def swarm(site: Site, kind: str, clients: int, seconds: int) -> dict[str, dict[str, str]]:
    """Locust's figures, by request name."""
    count = clients + (_MOST_GAMES_A_SECOND * seconds if kind == "Player" else 0)
    keys = site.python(_MAKE_PLAYERS.format(prefix=token_hex(4), count=count))
    plan = {"tokens": json.loads(keys), "logs": careless_logs(site)}
    (site.folder / "plan.json").write_text(json.dumps(plan))
    command = [sys.executable, "-m", "locust", "-f", str(Path(__file__).with_name("locustfile.py"))]
    command += ["--headless", "--only-summary", f"--host={site.url}", f"--run-time={seconds}s"]
    command += [f"--users={clients}", f"--spawn-rate={clients}", f"--csv={site.folder}/run", kind]
    environment = {**site.environment, "LOAD_PLAN": str(site.folder / "plan.json")}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"There were errors:\n{done.stderr[-3000:]}\n{site.output[-3000:]}")
    with (site.folder / "run_stats.csv").open() as file:
        return {row["Name"]: row for row in csv.DictReader(file)}


def measure(site: Site, clients: int, seconds: int) -> None:
    # Before and after, so that a drift in the machine's speed falls on both sides.
    baseline = swarm(site, "Baseline", clients, seconds // 2)["baseline"]
    played = swarm(site, "Player", clients, seconds)
    baselines = [baseline, swarm(site, "Baseline", clients, seconds // 2)["baseline"]]
    print(f"  {clients} clients: {float(played['board']['Requests/s']):.1f} games/s, no errors")
    for row in (baseline, *(played[name] for name in ("start", "save", "finish", "board"))):
        print(f"    {row['Name']:9} p50 {row['50%']:>4} ms  p99 {row['99%']:>4} ms")

    def mean(row: dict[str, str]) -> float:
        return float(row["Average Response Time"])

    # Clients never pause, so the rate of one kind of request is clients over its mean time.
    saves = [played["save"], played["finish"]]
    counts = [int(row["Request Count"]) for row in saves]
    mean_save = fmean(map(mean, saves), counts)
    bare = fmean(float(row["Requests/s"]) for row in baselines)
    whole = float(played["Aggregated"]["Requests/s"])
    share = fmean(map(mean, baselines)) / mean_save
    print(f"    baseline {bare:.0f}/s; saving a log {share:.2f} of it")
    print(f"    all requests of a game {whole:.0f}/s, {whole / bare:.2f} of it")


def run(setup: str, seconds: int, limits: str) -> None:
    with ExitStack() as stack:
        variables = {"DJANGO_SETTINGS_MODULE": "benchmarks.load.settings"}
        if setup == "postgresql":
            stack.callback((postgres := Postgres()).remove)
            stack.callback((redis := Redis()).stop)
            variables |= {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        site = Site(folder, ACESUP_RATE_LIMITS=limits, **variables)
        stack.callback(site.stop)
        site.serve()
        # The worker must have made its deals, or it would be measured too.
        wait_for(lambda: len(requests.get(f"{site.url}/api/v1/deals/").json()["results"]) > 7, 300)
        print(f"{setup}, rate limits {limits}")
        for clients in (USUAL_CLIENTS, 10 * USUAL_CLIENTS):
            measure(site, clients, seconds)
        print(f"  {site.run('audit').stdout}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--setup", choices=["sqlite", "postgresql"], action="append")
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--limits", choices=["on", "off"], default="on")
    options = parser.parse_args()
    for each in options.setup or ["sqlite", "postgresql"]:
        run(each, options.seconds, options.limits)

"""What a real visit costs: records Chromium's requests, and replays them as many players.

A visit is the front page, a ranked game, its result, the board and what is stored for offline use.
The baseline is a bare view on the same server, which authenticates and makes one locked update.
"""

import argparse
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from statistics import fmean, quantiles
from typing import Any

import requests

from benchmarks.browser import chromium
from benchmarks.load.recording import NEWCOMER, RETURNING, record
from benchmarks.load.replaying import Visitor
from benchmarks.relay import Transfer
from benchmarks.revisions import WORKING_TREE, Revision, add_against, checked_out
from games.engine import read_deck
from tests.support.processes import Postgres, Redis, Site, wait_for

_BASELINE = "baseline"
# These are parts of the processes' command lines.
_WEB, _WORKER = "serving.web", "--queues=analysis"
# The revisions take turns, so that a drift in the machine's speed falls on both.
_TURNS = 5
_SHOW_DECK = "from games.services.deals import opened_deal; print(opened_deal('today').deck)"


@dataclass
class Totals:
    """What the replays of one kind of visit have taken. Times are in seconds."""

    visits: int = 0
    wall: float = 0
    web: float = 0
    worker: float = 0
    stored_bytes: int = 0
    writes: list[float] = field(default_factory=list)


@contextmanager
def running(revision: Revision, setup: str) -> Iterator[Site]:
    """Serve a revision, with a worker that has compiled its code and has no deals to make."""
    with ExitStack() as stack:
        variables = {"DJANGO_SETTINGS_MODULE": "benchmarks.load.settings", "ACESUP_PROXIES": "1"}
        if setup == "postgresql":
            stack.callback((postgres := Postgres()).remove)
            stack.callback((redis := Redis()).stop)
            variables |= {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        site = stack.enter_context(revision.site(**variables))
        site.python(revision.seed)
        site.serve("--only=web", "--only=analysis", "--only=beat")
        api, login = f"{site.url}/api/v1", {"username": "ada", "password": "four aces and no kings"}
        token = requests.post(f"{api}/players/", json=login).json()["token"]
        signed = {"Authorization": f"Token {token}"}
        log: dict[str, Any] = {"moves": ["d"] * 12, "finish": True}
        requests.post(f"{api}/deals/today/games/", json=log, headers=signed).raise_for_status()
        wait_for_marks(site)
        yield site


def wait_for_marks(site: Site) -> None:
    unmarked = "SELECT id FROM games_game WHERE finished_at IS NOT NULL AND skill IS NULL"
    wait_for(lambda: not site.query(unmarked), 400)


def processor_seconds(site: Site, part: str) -> float:
    return sum(sum(each.cpu_times()[:2]) for each in site.processes(part))


def stored_bytes(site: Site) -> int:
    if "DATABASE_URL" in site.environment:
        return int(site.query("SELECT pg_database_size(current_database())")[0][0])
    return int(site.query("SELECT sum(pgsize) FROM dbstat")[0][0])


def swarm(
    site: Site, visits: dict[str, list[Transfer]], kind: str, count: int, clients: int, to: Totals
) -> None:
    """Replay one kind of visit `count` times, and add what that took `to` its totals."""
    visitors = [Visitor(site.port) for _ in range(count)]
    sign_in = [each for each in visits[NEWCOMER] if each.path in ("/", "/api/v1/guests/")]
    bare = sign_in[-1]._replace(method="PUT", path="/api/v1/baseline/", status=200)
    transfers = [bare] * 5 if kind == _BASELINE else visits[kind]
    for visitor in visitors if kind != NEWCOMER else ():
        visitor.replay(sign_in)
    web, worker = processor_seconds(site, _WEB), processor_seconds(site, _WORKER)
    stored, start = stored_bytes(site), time.perf_counter()
    with ThreadPoolExecutor(clients) as pool:
        for timed in pool.map(lambda visitor: visitor.replay(transfers), visitors):
            to.writes += [seconds for each, seconds in timed if each.method == "PUT"]
    to.wall += time.perf_counter() - start
    to.web += processor_seconds(site, _WEB) - web
    wait_for_marks(site)
    to.worker += processor_seconds(site, _WORKER) - worker
    to.stored_bytes += stored_bytes(site) - stored
    to.visits += count


def report(visits: dict[str, list[Transfer]], totals: dict[str, Totals]) -> None:
    for kind, transfers in visits.items():
        total, saves = totals[kind], sum(each.method == "PUT" for each in transfers)
        centiles = quantiles(total.writes, n=100)
        print(
            f"  {kind}: {len(transfers)} requests, {saves} of them saves;",
            f"{sum(each.size for each in transfers) / 1000:.0f} KB sent,",
            f"{total.stored_bytes / total.visits / 1000:.1f} KB stored;",
            f"{total.visits / total.wall:.1f} visits/s",
            f"\n    processor time: web {1000 * total.web / total.visits:.0f} ms,",
            f"analysis {1000 * total.worker / total.visits:.0f} ms",
            f"\n    a save: p50 {1000 * centiles[49]:.0f} ms, p99 {1000 * centiles[98]:.0f} ms,",
            f"{fmean(totals[_BASELINE].writes) / fmean(total.writes):.2f} of the baseline's speed",
        )


def compare(revisions: list[Revision], setup: str, count: int, clients: int) -> None:
    with ExitStack() as stack:
        sites = {each: stack.enter_context(running(each, setup)) for each in revisions}
        with chromium() as browser:
            visits = {
                revision: record(browser, site, read_deck(site.python(_SHOW_DECK)))
                for revision, site in sites.items()
            }
        totals: dict[Revision, dict[str, Totals]] = {each: defaultdict(Totals) for each in sites}
        for revision, site in sites.items():
            # Every web process first loads its templates and prepares its queries.
            swarm(site, visits[revision], NEWCOMER, 8, 4, Totals())
        for _ in range(_TURNS):
            for kind in (NEWCOMER, RETURNING, _BASELINE):
                for revision, site in sites.items():
                    to = totals[revision][kind]
                    swarm(site, visits[revision], kind, count // _TURNS, clients, to)
        for revision, site in sites.items():
            print(f"{revision.name}, on {setup}, {clients} clients, rate limits on, no errors")
            report(visits[revision], totals[revision])
            print(f"  {site.run('audit').stdout.strip()}")
    for other in revisions[:-1]:
        for kind in (NEWCOMER, RETURNING):
            share = totals[WORKING_TREE][kind].web / totals[other][kind].web
            print(f"A {kind} takes {share:.2f} of the processor time that {other.name} takes.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--setup", choices=["sqlite", "postgresql"], action="append")
    parser.add_argument("--visits", type=int, default=200, help="of each kind")
    parser.add_argument("--clients", type=int, default=4)
    add_against(parser)
    options = parser.parse_args()
    if options.visits < _TURNS or options.clients < 1:
        parser.error(f"it takes at least {_TURNS} visits and one client")
    with ExitStack() as stack:
        others = [stack.enter_context(checked_out(options.against))] if options.against else []
        for setup in options.setup or ["sqlite", "postgresql"]:
            compare([*others, WORKING_TREE], setup, options.visits, options.clients)


if __name__ == "__main__":
    main()

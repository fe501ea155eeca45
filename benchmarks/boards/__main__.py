"""Boards at a thousand and a million players, on PostgreSQL: python -m benchmarks.boards"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from tests.support.processes import ROOT, Postgres, Site


def probe(site: Site, name: str, size: int) -> Any:
    """Each probe has a process of its own, so that its memory is its own."""
    command = [sys.executable, "-m", "benchmarks.boards.probes", name, str(size)]
    return json.loads(subprocess.check_output(command, env=site.environment, cwd=ROOT))


def main(folder: Path, postgres: Postgres, players: int, unfinished: int) -> None:
    def new_site() -> Site:
        site = Site(folder, DATABASE_URL=postgres.new_database(), ACESUP_RATE_LIMITS="off")
        site.run("migrate")
        return site

    sites = {size: new_site() for size in (1000, players)}
    for size, site in sites.items():
        probe(site, "fill", size)
    small, large = (probe(site, "read", size) for size, site in sites.items())
    print(f"Median ms of a whole API request, at 1,000 and at {players:,} players")
    for name in small:
        print(
            f"  {name:22} {small[name]:5.2f} {large[name]:5.2f}  x{large[name] / small[name]:.2f}"
        )

    print("Finishing at once, by 16 players at a time, each holding its commit for 5 ms")
    for name, figures in probe(new_site(), "contend", 1600).items():
        print(
            f"  {name:28} "
            + "{rate:4.0f}/s  p50 {p50:4.0f} ms  p99 {p99:4.0f} ms".format(**figures)
        )

    settled = probe(new_site(), "settle", unfinished)
    print(f"Settling {unfinished:,} games: {settled['seconds']:.0f} s, peak {settled['mb']:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1_000_000)
    parser.add_argument("--unfinished", type=int, default=100_000)
    options, server = parser.parse_args(), Postgres()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            main(Path(scratch), server, options.players, options.unfinished)
    finally:
        server.remove()

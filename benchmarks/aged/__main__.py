"""A three-year-old site against a new one, on SQLite: python -m benchmarks.aged"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from tests.support.processes import ROOT, Site

_TURNS = 3


def probe(site: Site, name: str, *arguments: object) -> Any:
    command = [sys.executable, "-m", "benchmarks.aged.probes", name, *map(str, arguments)]
    return json.loads(subprocess.check_output(command, env=site.environment, cwd=ROOT))


def main(folder: Path, days: int) -> None:
    new, old = sites = [Site(folder / name, ACESUP_RATE_LIMITS="off") for name in ("new", "old")]
    for site, age in ((new, 0), (old, days)):
        if not (site.folder / "acesup.sqlite3").exists():
            site.run("migrate")
            site.run("collectstatic", "--no-input")
            print(f"{site.folder.name}: {probe(site, 'fill', age):,} games")
    # In turns, and the best of each, since the machine's speed drifts.
    turns = [[probe(site, "measure") for site in sites] for _ in range(_TURNS)]
    print(f"{'Processor time, ms':34} {'new':>7} {'old':>7}")
    for name in turns[0][0]:
        fresh, aged = (min(turn[index][name] for turn in turns) for index in (0, 1))
        print(f"{name:34} {fresh:7.1f} {aged:7.1f}  x{aged / fresh:.2f}")
    print(f"Export of the longest history: {probe(old, 'export'):.1f} MB at its peak")
    for command in (["audit"], ["backup", "copy.gz"]):
        job = subprocess.Popen(
            [*old.program, *command], env=old.environment, cwd=old.folder, stdout=subprocess.DEVNULL
        )
        slowest = probe(old, "save_during", job.pid)
        print(f"Slowest save during {command[0]}: {slowest:.0f} ms (exit status {job.wait()})")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=1095)
    parser.add_argument("--keep", type=Path, help="a folder to keep the sites in, for another run")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(options.keep or Path(scratch), options.days)

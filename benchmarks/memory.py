"""The default site's memory after one review: python -m benchmarks.memory"""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import psutil
import requests

from tests.support.processes import SEED, Site, wait_for

_BARE = "import django; django.setup(); print(flush=True); input()"


def megabytes(process: psutil.Process) -> float:
    return float(process.memory_full_info().pss / 2**20)


def measure(site: Site) -> None:
    site.python(SEED)
    server = site.serve()
    wait_for(lambda: requests.get(f"{site.url}/readyz").json()["status"] == "ok", 900)
    api, login = f"{site.url}/api/v1", {"username": "ada", "password": "four aces and no kings"}
    token = requests.post(f"{api}/players/", json=login).json()["token"]
    signed = {"Authorization": f"Token {token}"}
    log: dict[str, Any] = {"moves": ["d"] * 12, "finish": True}
    game = requests.post(f"{api}/deals/today/games/", json=log, headers=signed).json()["id"]
    wait_for(lambda: requests.get(f"{api}/games/{game}/review/", headers=signed).status_code == 200)
    # Each is asked for often enough that every web process will have answered it.
    for path in ("/", "/leaderboard/", "/readyz") * 20:
        requests.get(site.url + path).raise_for_status()
    total = 0.0
    for process in [psutil.Process(server.pid), *site.processes()]:
        words = [word for word in process.cmdline() if word.endswith((".web", "daily", "analysis"))]
        print(f"{megabytes(process):6.0f} MB  {' '.join(words) or 'supervisor'}")
        total += megabytes(process)
    site.stop()
    environment = {**site.environment, "DJANGO_SETTINGS_MODULE": "acesup_site.settings"}
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [sys.executable, "-c", _BARE], env=environment, stdin=pipe, stdout=pipe
    ) as bare:
        assert bare.stdout
        bare.stdout.readline()
        baseline = megabytes(psutil.Process(bare.pid))
        bare.communicate(b"\n")
    print(
        f"{total:6.0f} MB in all: {total / baseline:.1f} times Django, set up ({baseline:.0f} MB)"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        served = Site(Path(folder))
        try:
            measure(served)
        finally:
            served.stop()
            print(served.output)

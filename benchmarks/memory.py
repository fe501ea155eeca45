"""The default site's memory once every part has been used: python -m benchmarks.memory

It needs Linux.
"""

import argparse
import subprocess
import sys
import time
from collections import Counter
from functools import partial
from pathlib import Path
from typing import Any

import psutil
import requests

from benchmarks.revisions import Revision, add_against, revisions
from tests.support.processes import Site, wait_for

_BARE = "import django; django.setup(); print(flush=True); input()"
_PAGES = ("/", "/leaderboard/", "/puzzles/", "/api/v1/puzzles/", "/stored-pages.json", "/readyz")
_SHOW_SOLUTION = (
    "from games.services.deals import opened_deal; print(opened_deal('today').solution)"
)
_ORDER_SPARES = """
from leaderboards.rooms import spares
for _each in range(spares.USUAL_STOCK):
    spares.add_to_usual_stock()
print("done")
"""


def parts_of(site: Site) -> dict[str, list[psutil.Process]]:
    """A running site's processes, by the part that they belong to."""
    parts = {"supervisor": [psutil.Process(site.servers[0].pid)]}
    for name, sign in (("web", ".web"), ("daily", "=daily"), ("analysis", "=analysis")):
        parts[name] = site.processes(sign)
    return parts


def megabytes(parts: dict[str, list[psutil.Process]]) -> dict[str, float]:
    """Each part's own memory, and that of the mapped files, such as libraries, counted once.

    The proportional set size would fall whenever another program used the same libraries.
    """
    own, files = Counter[str](), Counter[str]()
    for name, processes in parts.items():
        for process in processes:
            summary = Path(f"/proc/{process.pid}/smaps_rollup").read_text()
            own[name] += 1024 * int(summary.partition("Pss_Anon:")[2].split()[0])
            for each in process.memory_maps():
                files[each.path] = max(files[each.path], each.rss - each.anonymous)
    return {name: size / 2**20 for name, size in {**own, "mapped files": files.total()}.items()}


def call(site: Site, token: str, method: str, path: str, **body: Any) -> Any:
    signed = {"Authorization": f"Token {token}"} if token else {}
    answer = requests.request(
        method, f"{site.url}/api/v1/{path}", json=body or None, headers=signed
    )
    answer.raise_for_status()
    if answer.status_code != 202:
        return answer.json()
    time.sleep(int(answer.headers["Retry-After"]))
    return None


def use_everything(site: Site) -> None:
    """Win the daily and bonus deals, have games reviewed, take a hint and play in a room."""
    logins = [{"username": name, "password": "four aces and no kings"} for name in ("ada", "bob")]
    keys = [call(site, "", "POST", "players/", **login)["token"] for login in logins]
    ada, bob = (partial(call, site, key) for key in keys)
    # The seed's bonus deals have the daily deal's cards.
    win = site.python(_SHOW_SOLUTION).split()
    for deal in ("today", *(f"today/bonus/{number}" for number in range(1, 5))):
        won = ada("POST", f"deals/{deal}/games/", moves=win, finish=True)
    lost = bob("POST", "deals/today/games/", moves=["d"] * 12, finish=True)
    wait_for(lambda: ada("GET", f"games/{won['id']}/review/"))
    wait_for(lambda: bob("GET", f"games/{lost['id']}/review/"))
    practice = ada("POST", "games/", number=7)
    wait_for(lambda: ada("GET", f"games/{practice['id']}/hint/"))

    site.python(_ORDER_SPARES)
    room = f"rooms/{ada('POST', 'rooms/')['code']}/"
    bob("POST", f"{room}players/")
    ada("POST", f"{room}deals/")
    for player in (ada, bob):
        game = wait_for(lambda: player("GET", room)["game"])  # noqa: B023
        player("PUT", f"games/{game}/moves/", moves=["d"] * 12, finish=True)
    wait_for(lambda: not site.query("SELECT 1 FROM rooms_sparedeal WHERE fields IS NULL"), 900)
    # Each is asked for often enough that every web process will have answered it.
    for path in (*_PAGES, f"/{room}") * 20:
        requests.get(site.url + path).raise_for_status()


def bare_django(site: Site) -> float:
    environment = {**site.environment, "DJANGO_SETTINGS_MODULE": "acesup_site.settings"}
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [sys.executable, "-P", "-c", _BARE], env=environment, stdin=pipe, stdout=pipe
    ) as bare:
        assert bare.stdout
        bare.stdout.readline()
        size = sum(megabytes({"bare": [psutil.Process(bare.pid)]}).values())
        bare.communicate(b"\n")
    return size


def measure(revision: Revision, site: Site) -> None:
    site.python(revision.seed)
    site.serve()
    wait_for(lambda: requests.get(f"{site.url}/readyz").json()["status"] == "ok", 900)
    use_everything(site)
    sizes = megabytes(parts_of(site))
    site.stop()
    print(revision.name)
    for name, size in sizes.items():
        print(f"{size:6.0f} MB  {name}")
    total, bare = sum(sizes.values()), bare_django(site)
    print(f"{total:6.0f} MB in all: {total / bare:.1f} times Django, set up ({bare:.0f} MB)")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    add_against(parser)
    for each in revisions(parser.parse_args().against):
        with each.site() as served:
            measure(each, served)

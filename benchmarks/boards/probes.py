"""One measurement inside Django, printed as JSON. Run by `python -m benchmarks.boards`."""

import json
import resource
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any

import django

import acesup_site  # noqa: F401 - names the settings

django.setup()

from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from acesup_site.accounts.services import new_token
from benchmarks.boards import filling
from common.players.models import Player
from common.players.selectors import lock_players
from games import days
from games.models import Game
from games.selectors.deals import today
from games.services.deadlines import settle_due_days
from leaderboards.models import Entry, Tally
from leaderboards.selectors.entries import Cursor
from leaderboards.services.standings import refresh

_FINISHERS = 16
# Stands for a database across a network, with a disk that is slow to confirm.
_COMMIT_SECONDS = 0.005


def fill(players: int) -> None:
    filling.add_deal(today())
    filling.add_players(players)
    filling.add_entries(today())


def read(players: int) -> dict[str, float]:
    medians = {}
    boards = (("day", today(), "first"), ("all time", "all", "first"), ("skill", "all", "skill"))
    for label, period, name in boards:
        order = Cursor._fields
        entries = (
            Entry.objects.filter(board=f"{period}/{name}").order_by(*order).values_list(*order)
        )
        deep, low = Cursor(*entries[players * 9 // 10]), Cursor(*entries[players * 99 // 100])
        token = {"Authorization": f"Token {new_token(Player.objects.get(pk=low.player_id))}"}
        url = f"/api/v1/leaderboards/{period}/?board={name}"
        medians[f"{label}: first page"] = _median_ms(Client(), url)
        medians[f"{label}: deep page"] = _median_ms(Client(), f"{url}&cursor={deep}")
        medians[f"{label}: own rank"] = _median_ms(Client(headers=token), f"{url}&limit=1")
    return medians


def _median_ms(client: Client, url: str) -> float:
    times = []
    for _ in range(300):
        start = time.perf_counter()
        if client.get(url).status_code != 200:
            raise RuntimeError(f"{url} failed")
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def contend(players: int) -> dict[str, dict[str, float]]:
    cases = {
        "all on different scores": (Tally.SHARDS, 49),
        "all on one score": (Tally.SHARDS, 1),
        "one score, counts not split": (1, 1),
    }
    filling.add_players(players * len(cases))
    filling.add_unfinished_games(filling.add_deal(today()))
    connection.close()
    figures = {}
    for index, (name, (shards, scores)) in enumerate(cases.items()):
        ids = range(1 + index * players, 1 + (index + 1) * players)
        jobs = [(player_id, player_id % scores, shards) for player_id in ids]
        with ProcessPoolExecutor(_FINISHERS, get_context("fork")) as pool:
            start = time.perf_counter()
            times = list(pool.map(_finish, jobs))
            rate = players / (time.perf_counter() - start)
        cuts = statistics.quantiles(times, n=100)
        figures[name] = {"rate": rate, "p50": 1000 * cuts[49], "p99": 1000 * cuts[98]}
    return figures


def _finish(job: tuple[int, int, int]) -> float:
    player_id, score, Tally.SHARDS = job
    start = time.perf_counter()
    with transaction.atomic():
        players = lock_players([player_id])
        games = Game.objects.filter(player_id=player_id)
        games.update(status="ended", cleared=score, finished_at=timezone.now())
        refresh(players, [today()])
        time.sleep(_COMMIT_SECONDS)
    return time.perf_counter() - start


def settle(games: int) -> dict[str, float]:
    day = today() - 2 * days.DAY
    filling.add_players(games)
    filling.add_unfinished_games(filling.add_deal(day))
    start = time.perf_counter()
    settle_due_days()
    seconds = time.perf_counter() - start
    if Entry.objects.filter(board=f"{day}/first").count() != games:
        raise RuntimeError("Not every game was ranked.")
    return {"seconds": seconds, "mb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024}


if __name__ == "__main__":
    probes: dict[str, Any] = {"fill": fill, "read": read, "contend": contend, "settle": settle}
    print(json.dumps(probes[sys.argv[1]](int(sys.argv[2]))))

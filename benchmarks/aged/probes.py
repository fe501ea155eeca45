"""One measurement inside Django, printed as JSON. Run by `python -m benchmarks.aged`."""

import json
import random
import statistics
import sys
import time
import tracemalloc
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

import django
import psutil
import time_machine

import acesup_site  # noqa: F401 - names the settings

django.setup()

from django.db import transaction

from common.players.models import Player
from games.days import DAY
from games.models import Deal, Game, Kind
from games.selectors.deals import opened_deals, today
from games.services.deadlines import settle_due_days
from games.services.games import start_daily, start_numbered
from games.services.records import set_voided
from leaderboards.services.standings import refresh
from tests.support.factories import WIN, browser_of, clearing, client_of, dealing, make_deal
from tests.support.processes import is_alive

_PLAYERS, _PRACTICE_GAMES, _ABANDONED = 300, 20_000, 200


def fill(days: int) -> int:
    """Players of a third of `days` to all of them. The first came daily, and practised a lot."""
    chance, last = random.Random(0), today()
    deals = [make_deal(last - ago * DAY) for ago in range(days, -1, -1)][:-1]
    Deal.objects.filter(date__lt=last).update(settled_at=deals[0].settles_at if deals else None)
    logs = {score: " ".join(clearing(score)) for score in range(30, 48)}

    def played(player: Player, deal: Deal, score: int) -> Game:
        times = {"started_at": deal.opens_at, "finished_at": deal.opens_at + timedelta(hours=9)}
        log = {"moves": logs[score], "cleared": score, "status": "ended", "skill": -0.2, **times}
        return Game(player=player, deal=deal, rules="standard", kind=Kind.FIRST, **log)

    Player.objects.create_superuser("operator")
    for number in range(_PLAYERS):
        with transaction.atomic():
            player = Player.objects.create(username=f"p{number + 200}")
            since = chance.randint(0, 2 * days // 3) if number else 0
            came = [deal for deal in deals[since:] if not number or chance.random() < 0.95]
            Game.objects.bulk_create(played(player, deal, chance.randint(30, 47)) for deal in came)
            refresh([player], None)
    # Enough to fill the admin's first page on the new site too.
    veteran = _veteran()
    Game.objects.bulk_create(
        Game(player=veteran, number=number, rules="standard", kind=Kind.PRACTICE, moves="d")
        for number in range(_PRACTICE_GAMES if days else 100)
    )
    return Game.objects.count()


def measure() -> dict[str, float]:
    """Each measurement is rolled back, so that it can be repeated."""
    player, deal = _veteran(), opened_deals()[0]
    api, browser = client_of(player), browser_of(player)
    operator = browser_of(Player.objects.get(is_superuser=True))

    def finishing() -> Callable[[], Any]:
        return partial(api.save, {"id": start_daily(player, deal, dealing(12)).id}, WIN)

    def result() -> Callable[[], Any]:
        return partial(browser.get, f"/games/{start_daily(player, deal, WIN).id}/result/")

    def voiding() -> Callable[[], Any]:
        return partial(set_voided, start_daily(player, deal, WIN), voided=True)

    def settling() -> Callable[[], Any]:
        Game.objects.bulk_create(
            Game(player=each, deal=deal, rules="standard", kind=Kind.FIRST, cleared=each.pk % 40)
            for each in Player.objects.filter(is_superuser=False)[:_ABANDONED]
        )
        return time_machine.travel(deal.settles_at)(settle_due_days)

    return {
        "Finishing a game": _median_ms(finishing),
        "Result dialog": _median_ms(result),
        "me/": _median_ms(lambda: partial(api.get, "me/")),
        "The table": _median_ms(lambda: partial(browser.get, "/")),
        "Your statistics": _median_ms(lambda: partial(browser.get, "/stats/")),
        "Settling 200 abandoned games": _median_ms(settling, 5),
        "Admin's game list": _median_ms(lambda: partial(operator.get, "/admin/games/game/"), 7),
        "Voiding a game": _median_ms(voiding),
    }


def _median_ms(prepare: Callable[[], Callable[[], Any]], repeats: int = 25) -> float:
    times = []
    for _ in range(repeats):
        with transaction.atomic():
            act = prepare()
            start = time.process_time()
            answer = act()
            times.append(time.process_time() - start)
            transaction.set_rollback(True)
        if getattr(answer, "status_code", 200) != 200:
            raise RuntimeError(f"{act} failed")
    return 1000 * statistics.median(times)


def export() -> float:
    browser = browser_of(_veteran())
    browser.get("/account/")
    tracemalloc.start()
    for _ in browser.get("/account/export/"):
        pass
    return tracemalloc.get_traced_memory()[1] / 1e6


def save_during(pid: int) -> float:
    """The slowest save, by the clock, for as long as the process lives."""
    job, api, slowest = psutil.Process(pid), client_of(_veteran()), 0.0
    while is_alive(job):
        game, start = start_numbered(_veteran(), 1, "standard"), time.perf_counter()
        if api.save({"id": game.id}, ["d"]).status_code != 200:
            raise RuntimeError("A save failed")
        game.delete()
        slowest = max(slowest, time.perf_counter() - start)
        time.sleep(0.05)
    return 1000 * slowest


def _veteran() -> Player:
    return Player.objects.get(username="p200")


if __name__ == "__main__":
    probes: dict[str, Any] = {each.__name__: each for each in (fill, measure, export, save_during)}
    print(json.dumps(probes[sys.argv[1]](*map(int, sys.argv[2:]))))

"""What the largest seasons' pages cost, counted in saves: python -m benchmarks.large_seasons

500 players have a game on every day of a year, and are in five leagues, each with a season of that
year. The site is a new one on SQLite, with its real settings. The figures are medians of processor
time, divided by that of saving one move. No page should cost over 10 saves.
"""

import argparse
import json
import os
import random
import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from itertools import cycle
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import django
from django.core.management import call_command

_REPEATS = 15


def fill(days: int) -> None:
    """Store the players, their games and the seasons. The last of those ended yesterday."""
    from django.db import transaction

    from benchmarks.bystander_seasons import add_players, add_season
    from games.models import Game
    from games.selectors.deals import today
    from games.solver import REFERENCE_VERSION
    from leaderboards.seasons.services import standings
    from leaderboards.services.standings import refresh
    from tests.support.factories import make_deal

    with transaction.atomic():
        players, chance = add_players("player"), random.Random(0)
        deals = [make_deal(today() - timedelta(ago)) for ago in range(days, -1, -1)]
        for deal in deals[:-1]:
            ended = {"kind": "first", "status": "ended", "finished_at": deal.opens_at}
            measured = {"rules": deal.rules, "skill_version": REFERENCE_VERSION, **ended}
            Game.objects.bulk_create(
                Game(
                    player=player,
                    deal=deal,
                    cleared=chance.randint(30, 48),
                    skill=-chance.random(),
                    **measured,
                )
                for player in players
            )
        # Only the boards that are read below are filled.
        refresh(players, [deals[-2].date])
        for measure, ago in [("cleared", 0), ("skill", 0)] * 2 + [("skill", 1)]:
            season = add_season(players, days, ago, measure=measure)
            standings.refresh(standings.lock_entrants(season), season.days)


def requests() -> dict[str, Callable[[], Any]]:
    """Return each request to time, by name. The first is the save."""
    from common.players.models import Player
    from leaderboards.seasons.models import Season
    from tests.support.factories import WIN, browser_of, dealing

    by_cards, by_skill, *_others, ended = Season.objects.order_by("created_at")
    first, *others = Player.objects.order_by("pk")
    owner, members = browser_of(first), [browser_of(each) for each in others[: _REPEATS + 1]]
    # A new client would load the middleware again, which a running site does only once.
    for member in members:
        member.handler = owner.handler

    def send(browser: Any, method: str, path: str, **body: Any) -> Any:
        return browser.generic(method, f"/api/v1/{path}", json.dumps(body), "application/json")

    saved = send(owner, "POST", "games/", number=7, moves=["d"] * 6).json()
    move = next(each for each in saved["legal_moves"] if each != "d")
    logs = cycle([[*saved["moves"], move], saved["moves"]])
    won = send(owner, "POST", "deals/today/games/", moves=WIN).json()
    finishers, leavers = iter(members), iter(members)
    league, yesterday = f"/leagues/{by_cards.league_id}/", ended.last_day
    pages = {
        "grid, by cards": f"/seasons/{by_cards.pk}/",
        "grid, by accuracy": f"/seasons/{by_skill.pk}/",
        "grid, last page": f"/seasons/{by_cards.pk}/?page=10&days=12",
        "grid, being checked": f"/seasons/{ended.pk}/",
        "one day": f"/seasons/{by_cards.pk}/days/{yesterday}/",
        "API standings": f"/api/v1/seasons/{by_cards.pk}/standings/",
        "API, limit=1": f"/api/v1/seasons/{by_cards.pk}/standings/?limit=1",
        "API, limit=200": f"/api/v1/seasons/{by_cards.pk}/standings/?limit=200",
        "league's board": f"{league}{yesterday}/",
        "league, all time": f"{league}all/",
        "members": f"{league}members/",
        "all seasons": f"{league}seasons/",
        "signs of scouting": f"{league}scouting/",
        "front page": "/",
        "result": f"/games/{won['id']}/result/",
    }
    return {
        "save": lambda: send(owner, "PUT", f"games/{saved['id']}/moves/", moves=next(logs)),
        **{name: partial(owner.get, path) for name, path in pages.items()},
        "finish": lambda: send(
            next(finishers), "POST", "deals/today/games/", moves=dealing(2), finish=True
        ),
        "leave": lambda: next(leavers).post(
            f"/leagues/{ended.league_id}/members/", {"action": "leave"}
        ),
    }


def report() -> None:
    """Make the requests in turn, so that a busy machine slows them all alike."""
    timed = requests()
    seconds: dict[str, list[float]] = {name: [] for name in timed}
    for _ in range(_REPEATS + 1):
        for name, request in timed.items():
            start = time.process_time()
            response = request()
            seconds[name].append(time.process_time() - start)
            assert response.status_code < 400, (name, response.status_code)
    # The first round warms the process up.
    costs = {name: median(each[1:]) for name, each in seconds.items()}
    for name, cost in costs.items():
        print(f"{name:22}{1000 * cost:7.1f} ms{cost / costs['save']:6.1f} saves")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=365)
    days = parser.parse_args().days
    with TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(DJANGO_SETTINGS_MODULE="acesup_site.settings", ACESUP_DATA_DIR=folder)
        django.setup()
        call_command("migrate", verbosity=0)
        call_command("collectstatic", verbosity=0, interactive=False)
        fill(days)
        report()


if __name__ == "__main__":
    main()

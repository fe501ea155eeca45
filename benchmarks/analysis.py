"""How long players wait for skill figures and reviews, through `serve` and its real worker."""

import argparse
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import requests

from benchmarks.review import GAMES_PER_DAY, PLAYERS
from games.engine import STANDARD, Deck, deck_of_number, read_deck, tokens
from tests.support.processes import Site, wait_for

_POLL = 0.05
_ADD_BACKLOG = """
from uuid import uuid4
from games.models import Game
from common.players.models import Player
games = list(Game.objects.filter(kind="first").values())
players = Player.objects.bulk_create(
    Player(username=f"old {n}", name_key=f"old {n}") for n in range(%d)
)
Game.objects.bulk_create(
    Game(**games[n %% len(games)] | {"id": uuid4(), "player_id": player.pk, "skill": None})
    for n, player in enumerate(players)
)
print()
"""
_OWED = "from games.models import Game; print(Game.objects.filter(skill=None).count())"


class Player:
    def __init__(self, site: Site, number: int, style: str) -> None:
        self.api, self.http = f"{site.url}/api/v1/", requests.Session()
        self.style, self.random = style, Random(number)
        account = {"username": f"pupil {number + 20}", "password": "four aces and no kings"}
        self.http.headers["Authorization"] = f"Token {self.post('players/', **account)['token']}"

    def post(self, path: str, **body: Any) -> Any:
        answer = self.http.post(self.api + path, json=body)
        answer.raise_for_status()
        return answer.json()

    def get(self, path: str) -> requests.Response:
        return self.http.get(self.api + path)

    def play(self, path: str, deck: Deck, **body: Any) -> str:
        moves = tokens(PLAYERS[self.style](deck, STANDARD, self.random))
        return f"games/{self.post(path, moves=moves, finish=True, **body)['id']}/"

    def wait_for_skill(self, game: str) -> float:
        return seconds_until(lambda: self.get(game).json()["skill"] is not None)

    def wait_for(self, path: str, poll: float = _POLL) -> float:
        return seconds_until(lambda: self.get(path).status_code == 200, poll)


def seconds_until(condition: Callable[[], bool], poll: float = _POLL) -> float:
    started = time.monotonic()
    while not condition():
        if time.monotonic() > started + 120:
            raise TimeoutError("The worker has not answered in two minutes.")
        time.sleep(poll)
    return time.monotonic() - started


def report(name: str, seconds: list[float]) -> None:
    print(f"{name:44} median {median(seconds):6.3f} s, longest {max(seconds):6.3f} s", flush=True)


def one_at_a_time(players: list[Player], deck: Deck) -> None:
    skill, daily, numbered = [], [], []
    for number, player in enumerate(players):
        game = player.play("deals/today/games/", deck)
        skill.append(player.wait_for_skill(game))
        # The worker has just looked at its queue, and a player does not come in step with it.
        time.sleep(player.random.random() / 4)
        daily.append(player.wait_for(f"{game}review/"))
        game = player.play("games/", deck_of_number(number), number=number)
        numbered.append(player.wait_for(f"{game}review/"))
    report("A first try's skill", skill)
    report("A review on the day's deal", daily)
    report("A review on a deal that nobody has played", numbered)


def all_at_once(players: list[Player], deck: Deck) -> None:
    games = [player.play("deals/today/games/", deck) for player in players]
    with ThreadPoolExecutor(len(players)) as pool:
        waits = list(pool.map(lambda who, game: who.wait_for(f"{game}review/", 1), players, games))
    report(f"Reviews for a class of {len(players)}", waits)


def during_backlog(site: Site, player: Player, games: int) -> None:
    site.python(_ADD_BACKLOG % games)
    started, saves, hints = time.monotonic(), [], []
    for number in range(100, 120):
        game = f"games/{player.post('games/', number=number)['id']}/"
        for deals in range(1, 11):
            body = {"moves": ["d"] * deals}
            saves.append(player.http.put(f"{player.api}{game}moves/", json=body).elapsed)
        hints.append(player.wait_for(f"{game}hint/"))
    left = int(site.python(_OWED)) - len(hints)
    print(f"Backlog: {(games - left) / (time.monotonic() - started):.0f} games a second")
    report("A save meanwhile", [each.total_seconds() for each in saves])
    report("A hint meanwhile", hints)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--alone", type=int, default=15, help="players who come one at a time")
    parser.add_argument("--together", type=int, default=30, help="players who ask at once")
    parser.add_argument("--backlog", type=int, default=3000, help="older games without a figure")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder), ACESUP_RATE_LIMITS="off", ACESUP_DEAL_SECRET="benchmark " * 5)
        try:
            site.serve()
            styles = zip(range(options.together + options.alone), cycle(GAMES_PER_DAY))
            players = [Player(site, number, style) for number, style in styles]
            today = date.fromisoformat(players[0].get("deals/today/").json()["date"])
            code = f"from games.models import Deal; print(Deal.objects.get(date='{today}').deck)"
            deck = read_deck(site.python(code))
            # Until the archive is made, the site is not idle.
            wait_for(lambda: len(players[0].get("deals/").json()["results"]) > 7)
            all_at_once(players[: options.together], deck)
            site.python(
                "from games.models import PositionNote as N; print(N.objects.all().delete())"
            )
            one_at_a_time(players[options.together :], deck)
            during_backlog(site, players[0], options.backlog)
        finally:
            site.stop()


if __name__ == "__main__":
    main()

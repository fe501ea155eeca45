"""Many rooms at play on a real site with default settings: python -m benchmarks.rooms

Every room starts each deal at the same moment. Each player moves about once a second and polls as
the page does, all from one address. On an otherwise idle machine, the cards should come within 2 s
of the countdown's end, a rival's count should show within 1 s at the 95th percentile, and a
bystander's save should stay under 1 s.
"""

import argparse
import json
import random
import tempfile
import threading
import time
from datetime import datetime
from functools import partial
from http.client import HTTPConnection, HTTPResponse, RemoteDisconnected
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import requests

from benchmarks.bystander import Caller, in_threads, time_saves
from tests.support.processes import SEED, Site, wait_for

_SECONDS_BETWEEN_POLLS = 0.6
_SECONDS_FOR_A_MOVE = (0.6, 1.8)
_CSRF = "a" * 32

_ADD_PLAYERS = """
from django.conf import settings
from django.test import Client
cookies = []
for number in range({count}):
    browser = Client()
    browser.force_login(Player.objects.create_user(f"player {{number}}"))
    cookies.append(f"{{settings.SESSION_COOKIE_NAME}}={{browser.session.session_key}}")
print(*cookies)
"""
_FILL_STOCK = """
from leaderboards.rooms import spares
for _each in range({count}):
    spares.add_to_usual_stock()
while spares.pick_spares():
    pass
print("done")
"""


def get_response(connection: HTTPConnection, *request: Any) -> HTTPResponse:
    """Send a request, and send it again if the server had closed the idle connection."""
    try:
        connection.request(*request)
        return connection.getresponse()
    except (RemoteDisconnected, BrokenPipeError):
        connection.close()
        connection.request(*request)
        return connection.getresponse()


class Browser:
    """One kept-alive connection of a signed-in browser. `requests` would take most of a core."""

    def __init__(self, site: Site, session: str) -> None:
        self.connection = HTTPConnection("127.0.0.1", site.port, timeout=60)
        self.headers = {
            "Cookie": f"{session}; csrftoken={_CSRF}",
            "X-CSRFToken": _CSRF,
            "Content-Type": "application/json",
        }

    def send(self, method: str, path: str, **body: Any) -> Any:
        request = method, f"/api/v1/{path}", json.dumps(body) if body else None, self.headers
        answer = get_response(self.connection, *request)
        text = answer.read()
        if answer.status >= 300:
            raise RuntimeError(f"{method} {path} gave {answer.status}: {text[:300]!r}")
        return json.loads(text)


class Timings:
    """The seconds that players waited in one deal, and when each count was first sent."""

    def __init__(self) -> None:
        self.cards: list[float] = []
        self.counts: list[float] = []
        self.sent_at: dict[tuple[int, int], float] = {}


def play(browser: Browser, game: Any, seat: int, timings: Timings, moves: int) -> None:
    """Discard whatever can go and otherwise deal, saving each move, and then finish."""
    path = f"games/{game['id']}/moves/"
    for _each in range(moves):
        if not (move := next((each for each in game["legal_moves"] if each[0] != "m"), None)):
            break
        time.sleep(random.uniform(*_SECONDS_FOR_A_MOVE))
        if move != "d":
            timings.sent_at[seat, game["cleared"] + 1] = time.monotonic()
        game = browser.send("PUT", path, moves=[*game["moves"], move])
    browser.send("PUT", path, moves=game["moves"], finish=True)


def take_part(site: Site, session: str, code: str, timings: Timings, moves: int) -> None:
    """Wait for the cards, play them, and note how late each rival's count shows."""
    polling, playing = Browser(site, session), Browser(site, session)
    while not (room := polling.send("GET", f"rooms/{code}/"))["game"]:
        left = datetime.fromisoformat(room["starts_at"]).timestamp() - time.time()
        time.sleep(left if 0 < left < _SECONDS_BETWEEN_POLLS else _SECONDS_BETWEEN_POLLS)
    game = playing.send("GET", f"games/{room['game']}/")
    timings.cards.append(time.time() - datetime.fromisoformat(room["starts_at"]).timestamp())
    shown = {row["id"]: 0 for row in room["players"] if row["id"] != room["you"]}
    time.sleep(random.uniform(0, _SECONDS_BETWEEN_POLLS))
    with in_threads([partial(play, playing, game, room["you"], timings, moves)], repeat=False):
        while room["phase"] != "over":
            asked_at = time.monotonic()
            room = polling.send("GET", f"rooms/{code}/")
            now = time.monotonic()
            for row in room["players"]:
                if (seat := row["id"]) in shown:
                    new = range(shown[seat] + 1, row["cleared"] + 1)
                    timings.counts += [now - timings.sent_at[seat, count] for count in new]
                    shown[seat] = row["cleared"]
            time.sleep(max(0, asked_at + _SECONDS_BETWEEN_POLLS - now))


def report(name: str, seconds: list[float], idle: float) -> None:
    middle, high = median(seconds), quantiles(seconds, n=20, method="inclusive")[-1]
    print(
        f"{name:24} median {1000 * middle:5.0f} ms, {middle / idle:5.1f} × an idle save; "
        f"95th percentile {1000 * high:5.0f} ms; worst {1000 * max(seconds):5.0f} ms",
        flush=True,
    )


def measure(site: Site, options: argparse.Namespace) -> None:
    site.python(SEED)
    site.python(_FILL_STOCK.format(count=options.stock))
    sessions = site.python(_ADD_PLAYERS.format(count=options.rooms * options.players)).split()
    site.serve()
    wait_for(lambda: requests.get(f"{site.url}/readyz").json()["status"] == "ok", 900)
    bystander = Caller.sign_up(site, "bystander")
    idle = median(time_saves(bystander, 4)) / 1000

    groups = {}
    for first in range(0, len(sessions), options.players):
        group = sessions[first : first + options.players]
        code = Browser(site, group[0]).send("POST", "rooms/")["code"]
        for session in group[1:]:
            Browser(site, session).send("POST", f"rooms/{code}/players/")
        groups[code] = group

    for number in range(1, options.deals + 1):
        timings, saves = Timings(), list[float]()
        together = threading.Barrier(len(groups))

        def run_room(code: str, timings: Timings = timings, start: Any = together) -> None:
            start.wait()
            Browser(site, groups[code][0]).send("POST", f"rooms/{code}/deals/")
            parts = [
                partial(take_part, site, each, code, timings, options.moves)
                for each in groups[code]
            ]
            with in_threads([*parts], repeat=False):
                pass

        def save(saves: list[float] = saves) -> None:
            saves += [each / 1000 for each in time_saves(bystander, 3)]

        with (
            in_threads([save]),
            in_threads([partial(run_room, code) for code in groups], repeat=False),
        ):
            pass
        print(f"Deal {number}, in {options.rooms} rooms of {options.players}")
        report("cards after countdown", timings.cards, idle)
        report("a rival's count", timings.counts, idle)
        report("a bystander's save", saves, idle)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=30, help="default: 30")
    parser.add_argument("--players", type=int, default=6, help="in each room; default: 6")
    parser.add_argument("--deals", type=int, default=2, help="default: 2")
    parser.add_argument("--moves", type=int, default=60, help="at most, in a game; default: 60")
    parser.add_argument(
        "--stock",
        type=int,
        default=30,
        help="spare deals at the start; default: 30, as on a site that has run for half an hour",
    )
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder))
        try:
            measure(site, parser.parse_args())
        finally:
            site.stop()


if __name__ == "__main__":
    main()

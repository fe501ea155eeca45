"""A bystander's save while others load the site: python -m benchmarks.bystander [LOAD...]

One player saves a move five times a second on a real site with default settings, first while it is
idle and then under each load. A save should stay within a second on an otherwise idle machine.
"""

import argparse
import json
import socket
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import Any

import requests

from tests.support.processes import SEED, Site, free_port, wait_for

_PASSWORD = "four aces and no kings"
_PATIENCE = 60
_SECONDS_BETWEEN_SAVES = 0.2
_LONG_GAMES = 30_000

# Whoever downloads this account's data gets a file far larger than a socket's buffers.
_ADD_LONG_HISTORY = f"""
from django.test import Client
from django.utils import timezone
player = Player.objects.create_user("veteran")
ended = dict(status="ended", finished_at=timezone.now(), moves="d " * 12, kind="practice")
Game.objects.bulk_create(
    Game(player=player, number=number, rules="standard", **ended) for number in range({_LONG_GAMES})
)
browser = Client()
browser.force_login(player)
print(browser.session.session_key)
"""

# These are 500 accounts on today's board, of which one also has a long history.
_ADD_SPAM = f"""
from django.db import transaction
from games.selectors.deals import opened_deals
from games.services.games import start_daily
deal = opened_deals().first()
with transaction.atomic():
    spam = Player.objects.bulk_create(Player(username=f"spam {{number}}") for number in range(500))
    for player in spam:
        start_daily(player, deal, ["d"], finish=True)
    Game.objects.bulk_create(
        Game(player=spam[0], number=number, rules="standard") for number in range({_LONG_GAMES})
    )
print(len(spam))
"""
_REMOVE_SPAM = """
from acesup_site.accounts.services import remove_players
print(remove_players(Player.objects.filter(username__startswith="spam ")))
"""


class Caller:
    """A client of the API."""

    def __init__(self, site: Site, token: str) -> None:
        self.url, self.headers = f"{site.url}/api/v1/", {"Authorization": f"Token {token}"}

    @classmethod
    def sign_up(cls, site: Site, name: str, *, bot: bool = False) -> "Caller":
        body: Any = {"username": name, "password": _PASSWORD, "bot": bot}
        return cls(site, requests.post(f"{site.url}/api/v1/players/", json=body).json()["token"])

    def send(self, method: str, path: str, expect: int = 200, **body: Any) -> Any:
        answer = requests.request(
            method, self.url + path, json=body or None, headers=self.headers, timeout=_PATIENCE
        )
        if answer.status_code != expect:
            raise RuntimeError(f"{method} {path} gave {answer.status_code}: {answer.text[:300]}")
        return answer.json() if answer.content else None


@contextmanager
def in_threads(actions: list[Callable[[], object]], *, repeat: bool = True) -> Iterator[None]:
    """Run each action in a thread, over and over until the block ends. A failure is raised then."""
    stop, failures = threading.Event(), list[Exception]()

    def run(action: Callable[[], object]) -> None:
        try:
            action()
            while repeat and not stop.is_set():
                action()
        except Exception as error:
            failures.append(error)

    threads = [threading.Thread(target=run, args=[action]) for action in actions]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join()
    if failures:
        raise failures[0]


@contextmanager
def paused_downloads(site: Site) -> Iterator[None]:
    """Eight large downloads that are never read: four for each web process."""
    cookie = site.python(_ADD_LONG_HISTORY)
    request = f"GET /account/export/ HTTP/1.1\r\nHost: site\r\nCookie: sessionid={cookie}\r\n\r\n"
    with ExitStack() as stack:
        for _ in range(8):
            download = stack.enter_context(socket.create_connection(("127.0.0.1", site.port)))
            download.sendall(request.encode())
        yield


@contextmanager
def hanging_provider(site: Site) -> Iterator[None]:
    """16 people sign on while the provider accepts connections and never answers."""
    port = int(site.environment["OIDC_ISSUER"].rpartition(":")[2])

    def sign_on() -> None:
        requests.get(f"{site.url}/account/sso/", allow_redirects=False, timeout=_PATIENCE)
        time.sleep(1)

    with socket.create_server(("127.0.0.1", port)), in_threads([sign_on] * 16):
        yield


@contextmanager
def repeated_rounds(site: Site) -> Iterator[None]:
    """Two bots send an earlier arena round again, as often as the rate limit allows."""
    actions: list[Callable[[], object]] = []
    for name in ("first bot", "second bot"):
        bot = Caller.sign_up(site, name, bot=True)
        rounds = f"arena/runs/{bot.send('POST', 'arena/runs/', 201, version='1')['id']}/rounds"
        for number in range(12):
            bot.send("PUT", f"{rounds}/{number}/", moves=[""] * 1000)

        def send_again(bot: Caller = bot, path: str = f"{rounds}/10/") -> None:
            bot.send("PUT", path, moves=[""] * 1000)
            time.sleep(0.5)

        actions.append(send_again)
    with in_threads(actions):
        yield


@contextmanager
def many_weekdays(site: Site) -> Iterator[None]:
    """An organiser sends a season with 30,000 weekdays, twice a second."""
    owner = Caller.sign_up(site, "careless organiser")
    league = owner.send("POST", "leagues/", 201, name="Weekdays")["id"]
    body = f'{{"name": "Long", "weekdays": [{",".join("9" * 30_000)}]}}'
    headers = {**owner.headers, "Content-Type": "application/json"}

    def send() -> None:
        answer = requests.post(f"{owner.url}leagues/{league}/seasons/", body, headers=headers)
        if answer.status_code != 400:
            raise RuntimeError(f"30,000 weekdays gave {answer.status_code}.")
        time.sleep(0.5)

    with in_threads([send]):
        yield


@contextmanager
def sealed_first_deals(site: Site) -> Iterator[None]:
    """Ten sealed seasons begin today, and someone at once opens the first deal of each."""
    owner = Caller.sign_up(site, "hasty organiser")
    today = owner.send("GET", "deals/today/")["date"]
    actions: list[Callable[[], object]] = []
    for number in range(10):
        league = owner.send("POST", "leagues/", 201, name=f"Sealed {number}")["id"]
        rules = {"name": "Cup", "first_day": today, "last_day": today, "sealed": True}
        season = owner.send("POST", f"leagues/{league}/seasons/", 201, **rules)["id"]

        def open_deal(url: str = f"{owner.url}seasons/{season}/deals/today/") -> None:
            wait_for(lambda: requests.get(url, headers=owner.headers).ok, 300)

        actions.append(open_deal)
    with in_threads(actions, repeat=False):
        yield


def add_seasons(site: Site, arguments: str) -> Any:
    code = f"from benchmarks.bystander_seasons import add_seasons; add_seasons({arguments})"
    return json.loads(site.python(code))


@contextmanager
def standings_readers(site: Site) -> Iterator[None]:
    """30 members read the standings of 500 players over 365 days, each every two seconds."""
    made = add_seasons(site, "'reader', 1, 365")
    path, cookies = f"seasons/{made['seasons'][0]}/", {"sessionid": made["session"]}

    def read() -> None:
        Caller(site, made["tokens"][0]).send("GET", f"{path}standings/?limit=1")
        time.sleep(2)
        requests.get(f"{site.url}/{path}", cookies=cookies, timeout=_PATIENCE).raise_for_status()
        time.sleep(2)

    with in_threads([read] * 30):
        yield


@contextmanager
def finishing_in_seasons(site: Site) -> Iterator[None]:
    """Members of five seasons of 500 players over 40 days finish their games, four at a time."""
    made = add_seasons(site, "'finisher', 5, 40")
    cookies = {"sessionid": made["session"]}
    # The session is the second player's.
    browsing, others = Caller(site, made["tokens"][1]), cycle(made["tokens"][2:])
    game = browsing.send("POST", "deals/today/games/", 201, moves="d d", finish=True)
    result = f"{site.url}/games/{game['id']}/result/"

    def finish() -> None:
        Caller(site, next(others)).send("POST", "deals/today/games/", 201, moves="d", finish=True)
        requests.get(result, cookies=cookies, timeout=_PATIENCE).raise_for_status()
        time.sleep(0.5)

    with in_threads([finish] * 4):
        yield


@contextmanager
def leaving_when_due(site: Site) -> Iterator[None]:
    """A member leaves five leagues of 500 whose seasons are over and not yet finished."""
    made = add_seasons(site, "'leaver', 5, 40, ended_days_ago=3")
    csrf = "a" * 32
    cookies = {"sessionid": made["session"], "csrftoken": csrf}

    def leave() -> None:
        for league in made["leagues"]:
            form = {"action": "leave", "csrfmiddlewaretoken": csrf}
            url = f"{site.url}/leagues/{league}/members/"
            requests.post(url, form, cookies=cookies, timeout=_PATIENCE).raise_for_status()

    with in_threads([leave], repeat=False):
        yield


@contextmanager
def removing_spam(site: Site) -> Iterator[None]:
    """A worker deletes 500 accounts that an operator has removed, and their 30,500 games."""
    site.python(_ADD_SPAM)
    site.python(_REMOVE_SPAM)
    start, pending = time.monotonic(), "SELECT 1 FROM accounts_player WHERE removed_at IS NOT NULL"
    yield
    wait_for(lambda: not site.query(pending), 900)
    print(f"{'':20} all deleted within {time.monotonic() - start:.0f} s")


LOADS = [
    removing_spam,
    standings_readers,
    finishing_in_seasons,
    leaving_when_due,
    repeated_rounds,
    paused_downloads,
    hanging_provider,
    many_weekdays,
    sealed_first_deals,
]


def time_saves(player: Caller, seconds: float) -> list[float]:
    """Make and undo one move, again and again. Return the milliseconds that each save took."""
    game = player.send("POST", "games/", 201, number=7, moves=["d"] * 6)
    move = next(move for move in game["legal_moves"] if move != "d")
    logs, times = cycle([[*game["moves"], move], game["moves"]]), []
    deadline = time.monotonic() + seconds
    while (started := time.monotonic()) < deadline:
        player.send("PUT", f"games/{game['id']}/moves/", moves=next(logs))
        times.append(1000 * (time.monotonic() - started))
        time.sleep(_SECONDS_BETWEEN_SAVES)
    return times


def measure(site: Site, names: list[str], seconds: float) -> None:
    # With its deals made and its solver loaded, the site is idle.
    site.python(SEED)
    site.serve()
    wait_for(lambda: requests.get(f"{site.url}/readyz").json()["status"] == "ok", 900)
    player = Caller.sign_up(site, "bystander")
    idle = time_saves(player, seconds)

    def report(name: str, times: list[float]) -> None:
        ratio = median(times) / median(idle)
        figures = f"median {median(times):5.0f} ms, {ratio:4.1f} × idle; worst {max(times):5.0f} ms"
        print(f"{name:20} {figures}", flush=True)

    report("idle", idle)
    for load in LOADS:
        if load.__name__ in names or not names:
            with load(site):
                report(load.__name__, time_saves(player, seconds))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    names = [load.__name__ for load in LOADS]
    parser.add_argument("loads", nargs="*", metavar="LOAD", help=f"default: {', '.join(names)}")
    parser.add_argument("--seconds", type=float, default=8, help="for each load; default: 8")
    options = parser.parse_args()
    if unknown := set(options.loads) - set(names):
        parser.error(f"there is no load named {', '.join(unknown)}")
    with tempfile.TemporaryDirectory() as folder:
        issuer = f"http://127.0.0.1:{free_port()}"
        site = Site(Path(folder), OIDC_ISSUER=issuer, OIDC_CLIENT_ID="a", OIDC_CLIENT_SECRET="b")
        try:
            measure(site, options.loads, options.seconds)
        finally:
            site.stop()


if __name__ == "__main__":
    main()

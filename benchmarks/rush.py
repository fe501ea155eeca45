"""A school arrives at a default site: python -m benchmarks.rush

300 newcomers come within a minute, from one address, with the rate limits on. Each plays the daily
deal and any bonus deals that they earn, and half open a review. No request should fail, and 99% of
results should show their marks within 5 s. Waits are as the pages, which poll, would show them.
"""

import argparse
import gzip
import json
import re
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from random import Random
from typing import Any

import numpy as np
import requests

from benchmarks.memory import megabytes, parts_of
from benchmarks.review import GAMES_PER_DAY, PLAYERS
from benchmarks.revisions import Revision, add_against, revisions
from benchmarks.rooms import get_response
from games.engine import STANDARD, WINNING_SCORE, Deck, read_deck, replay, tokens
from tests.support.processes import Site, wait_for

_NEWCOMERS_A_SECOND = 5
# Far quicker than people play, so that the games also end within little more than a minute.
_SECONDS_FOR_A_ROUND = 1
_LONGEST_WAIT = 120
_WANTED_WAIT = 5

# The seed has one deck for all deals, whose games would share the solver's work.
_VARY_BONUS_DEALS = """
from games.deal_picker import pick_fresh_here
from games.selectors.deals import today
for series in Series.BONUS:
    fields = pick_fresh_here(series, today(), "standard")
    Deal.objects.filter(series=series, date=today()).update(**fields)
print(*(Deal.objects.get(series=each, date=today()).deck for each in Series.ON_BOARDS), sep=",")
"""
_BYTES_BY_TABLE = """
SELECT tbl_name, sum(pgsize) FROM dbstat JOIN sqlite_master USING (name) GROUP BY tbl_name
"""


class Newcomer:
    """A browser with one connection, and what it met. `requests` would take most of a core."""

    def __init__(self, site: Site, logs: list[list[str]], *, opens_review: bool) -> None:
        self.connection = HTTPConnection("127.0.0.1", site.port, timeout=30)
        self.cookies = SimpleCookie()
        self.logs, self.opens_review = logs, opens_review
        self.failures: list[str] = []
        self.mark_waits: list[float] = []
        self.review_waits: list[float] = []

    def send(self, method: str, path: str, body: Any = None) -> str:
        """Return the answer's text. A refusal is noted, and the visit goes on as far as it can."""
        csrf = [each.value for name, each in self.cookies.items() if name.startswith("csrftoken")]
        headers = {
            "Cookie": "; ".join(f"{name}={each.value}" for name, each in self.cookies.items()),
            "X-CSRFToken": "".join(csrf),
            "Content-Type": "application/json",
            "Accept-Encoding": "gzip",
        }
        request = method, path, None if body is None else json.dumps(body), headers
        answer = get_response(self.connection, *request)
        for cookie in answer.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        if answer.status >= 300:
            self.failures.append(f"{method} {path} gave {answer.status}")
        content = answer.read()
        is_packed = answer.headers["Content-Encoding"] == "gzip"
        return (gzip.decompress(content) if is_packed else content).decode(errors="replace")

    def poll(self, path: str, sign: str, pause: float, growth: float, longest: float) -> float:
        """Fetch a part of a page until `sign` has left it, and return the seconds that took."""
        start = time.monotonic()
        while sign in self.send("GET", path):
            if time.monotonic() - start > _LONGEST_WAIT:
                raise TimeoutError(f"{path} is still waiting")
            time.sleep(pause)
            pause = min(pause * growth, longest)
        return time.monotonic() - start

    def play(self, deal: str, log: list[str]) -> str:
        """Play a game, saving at each draw and at the end, and wait for its marks."""
        game = str(json.loads(self.send("POST", f"/api/v1/deals/{deal}/games/", {}))["id"])
        path = f"/api/v1/games/{game}/moves/"
        for end, move in enumerate(log[:-1], start=1):
            if move == "d":
                time.sleep(_SECONDS_FOR_A_ROUND)
                self.send("PUT", path, {"moves": log[:end]})
        self.send("PUT", path, {"moves": log, "finish": True})
        self.mark_waits.append(self.poll(f"/games/{game}/result/", "data-pending", 0.6, 1.4, 60))
        return game

    def visit(self, after: float) -> None:
        time.sleep(after)
        try:
            files = set(re.findall(r'"(/static/[^"]+)"', self.send("GET", "/")))
            for path in (*files, "/stored-pages.json?language=en", "/api/v1/puzzles/"):
                self.send("GET", path)
            self.send("POST", "/api/v1/guests/")
            game = self.play("today", self.logs[0])
            if self.opens_review:
                self.send("GET", page := f"/games/{game}/review/")
                self.review_waits.append(self.poll(f"{page}?part", "data-waiting", 0.4, 1.2, 3))
            for number, log in enumerate(self.logs[1:], start=1):
                self.send("GET", f"/deals/today/bonus/{number}/")
                self.play(f"today/bonus/{number}", log)
            self.send("GET", "/leaderboard/")
        except (OSError, KeyError, ValueError) as error:
            self.failures.append(repr(error))
        finally:
            self.connection.close()


def logs_of(player: str, decks: list[Deck], chance: Random) -> list[list[str]]:
    """A simulated player's games on the day's deals, as far as the first that they lose."""
    logs = []
    for deck in decks:
        logs.append(tokens(log := PLAYERS[player](deck, STANDARD, chance)))
        if replay(deck, log, STANDARD).position.cleared < WINNING_SCORE:
            break
    return logs


def report_waits(name: str, seconds: list[float]) -> float:
    middle, high, worst = np.percentile(seconds, [50, 99, 100])
    print(f"  {len(seconds)} {name}: median {middle:.1f} s, p99 {high:.1f} s, worst {worst:.1f} s")
    return float(high)


def report_bytes(before: dict[str, int], after: dict[str, int], games: int, reviews: int) -> None:
    grown = {table: size - before[table] for table, size in after.items()}
    review, notes = grown.pop("games_review"), grown.pop("games_positionnote")
    game = grown.pop("games_game")
    print(
        f"  bytes with indexes: {game / games:.0f} a game, and {sum(grown.values()) / games:.0f} "
        f"for its player and boards; {review / reviews:.0f} a review, and {notes / reviews:.0f} "
        "for the solver's notes"
    )


def processor_seconds(site: Site) -> dict[str, float]:
    parts = parts_of(site).items()
    return {name: sum(sum(each.cpu_times()[:2]) for each in part) for name, part in parts}


def measure(revision: Revision, site: Site, count: int) -> bool:
    """Print the figures, and return whether they are as they should be."""
    site.python(revision.seed)
    decks, chance = list(map(read_deck, site.python(_VARY_BONUS_DEALS).split(","))), Random(0)
    kinds = [GAMES_PER_DAY[number % len(GAMES_PER_DAY)] for number in range(count)]
    newcomers = [
        Newcomer(site, logs_of(kind, decks, chance), opens_review=number % 2 == 0)
        for number, kind in enumerate(kinds)
    ]
    site.serve()
    wait_for(lambda: requests.get(f"{site.url}/readyz").json()["status"] == "ok", 900)
    sizes, spent = dict(site.query(_BYTES_BY_TABLE)), processor_seconds(site)
    with ThreadPoolExecutor(count) as threads:
        list(threads.map(Newcomer.visit, newcomers, np.arange(count) / _NEWCOMERS_A_SECOND))

    failures = [failure for each in newcomers for failure in each.failures]
    marks = [wait for each in newcomers for wait in each.mark_waits]
    reviews = [wait for each in newcomers for wait in each.review_waits]
    print(f"{revision.name}: {count} newcomers, {len(failures)} failed requests")
    for failure, times in Counter(failures).most_common(3):
        print(f"  {times} × {failure}")
    if not reviews:
        return False
    slow_marks = report_waits("games' marks", marks)
    report_waits("reviews", reviews)
    used = (f"{name} {now - spent[name]:.0f} s" for name, now in processor_seconds(site).items())
    print(f"  processor time: {', '.join(used)}")
    print(f"  memory: {sum(megabytes(parts_of(site)).values()):.0f} MB")
    report_bytes(sizes, dict(site.query(_BYTES_BY_TABLE)), len(marks), len(reviews))
    return not failures and slow_marks <= _WANTED_WAIT


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--newcomers", type=int, default=300, help="five a second; default: 300")
    add_against(parser)
    options, is_met = parser.parse_args(), False
    for revision in revisions(options.against):
        with revision.site() as site:
            is_met = measure(revision, site, options.newcomers)
    if not is_met:
        sys.exit(f"A request failed, or marks took over {_WANTED_WAIT} s.")


if __name__ == "__main__":
    main()

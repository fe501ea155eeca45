"""Checks the puzzles' promises: a rating that orders players, clear answers, and a quick next one.

python -m benchmarks.puzzles ratings|margins|next [--count N]
"""

from argparse import ArgumentParser
from functools import cache
from random import Random
from statistics import correlation, fmean, median

import numpy as np
from playwright.sync_api import CDPSession, Page

from benchmarks.browser import site_and_browser
from games.engine import PACK, STANDARD, read_log
from games.puzzles import bank
from games.puzzles.choosing import choose
from games.puzzles.rating import Rating
from games.solver._kernels.habits import Habits
from games.solver._players import (
    EARLY,
    LATE,
    BlindPlayer,
    HabitPlayer,
    before_opening,
    sample_stocks,
    weights_by_row,
)
from games.solver._playouts import LEAST_MISTAKE, TOLERANCE
from games.solver._rounds import after
from games.solver.practice import is_good_play
from games.solver.puzzles import MARGIN, all_plays, lead, tables_by_habit

PUZZLES, GAMES = 50, 4000
# As in games/static/games/js/puzzles/supply.js.
PLAYED_BETWEEN_FETCHES = 6
FRESH_SAMPLES = 4000


class Weigher:
    """A player that weighs the unseen cards, with noise and weights that are drawn at random."""

    def __init__(self, random: Random) -> None:
        bias = np.array([random.uniform(0.3, 1.7) for _ in EARLY])
        weights = weights_by_row(EARLY, LATE) * bias
        self.in_games = BlindPlayer(STANDARD, noise=random.uniform(0, 3) ** 2, weights=weights)

    def solves(self, entry: bank.BankPuzzle) -> bool:
        start = entry.start(STANDARD)
        return is_good_play(entry.mistake(STANDARD), after(start, self.in_games.play_round(start)))


class Habitual:
    """A player that takes every discard and fills every gap, with habits drawn at random."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.habits = Habits(random.random(), random.uniform(-0.01, 0.05), random.uniform(0, 0.5))
        self.in_games = HabitPlayer(self.habits)

    def solves(self, entry: bank.BankPuzzle) -> bool:
        start, thinks = entry.start(STANDARD), self.random.random() < self.habits.attention
        chances = tables_by_habit(start, self.habits if thinks else None)
        [table] = self.random.choices(list(chances), list(chances.values()))
        return is_good_play(entry.mistake(STANDARD), _plays(entry)[table][0])


_plays = cache(lambda entry: all_plays(entry.start(STANDARD)))


def play_stream(player: Weigher | Habitual, random: Random) -> tuple[Rating, list[bool]]:
    """Play puzzles in the order in which the page offers them."""
    rating, seen, results = Rating(), set[int](), list[bool]()
    for played in range(PUZZLES):
        if played % PLAYED_BETWEEN_FETCHES == 0:
            supply = choose(rating.aim, seen, STANDARD, None, random)
        distances = [abs(each.difficulty - rating.aim) for each in supply]
        entry = supply.pop(distances.index(min(distances)))
        seen.add(entry.number)
        results.append(player.solves(entry))
        rating = rating.after(entry.difficulty, solved=results[-1])
    return rating, results


def ratings(count: int = 300) -> None:
    """Compare each player's rating with their strength: their mean score in whole games."""
    random = Random(1)
    opening, decks = before_opening(PACK, STANDARD), sample_stocks(PACK, GAMES, "puzzle players")
    players = [random.choice((Weigher, Habitual))(random) for _ in range(count)]
    strengths = [
        float(each.in_games.scores_after_dealing(opening, decks).mean()) for each in players
    ]
    streams = [play_stream(each, random) for each in players]
    values = [rating.value for rating, _ in streams]
    print(f"{count} players, with mean scores from {min(strengths):.1f} to {max(strengths):.1f}")
    print(f"Correlation of rating and mean score: {correlation(strengths, values):.2f}")
    ranks = (np.argsort(np.argsort(each)).tolist() for each in (strengths, values))
    print(f"Correlation of their ranks: {correlation(*ranks):.2f}")
    print(f"Solved: {fmean(fmean(results) for _, results in streams):.0%}")
    for name, quarter in zip(
        ("Weakest", "Second", "Third", "Strongest"),
        np.array_split(np.argsort(strengths), 4),
        strict=True,
    ):
        rating = fmean(values[each] for each in quarter)
        solved = fmean(fmean(streams[each][1][10:]) for each in quarter)
        print(f"  {name} quarter: rating {rating:.0f}, solved {solved:.0%} after the first ten")


def margins(count: int = 200) -> None:
    """Measure some of the bank's puzzles again, on samples that played no part in making it."""
    leads, refused, as_good = [], 0, 0
    for entry in Random(1).sample(bank.entries(), count):
        start, mistake = entry.start(STANDARD), entry.mistake(STANDARD)
        best, tempting = (after(start, read_log(each)) for each in (entry.best, entry.tempting))
        leads.append(lead(best, tempting, "benchmark", FRESH_SAMPLES))
        for end, _ in all_plays(start).values():
            if not is_good_play(mistake, end):
                refused += 1
                # Most plays lose so much that a few samples show it.
                is_close = lead(best, end, "benchmark, quickly", 100) < 1
                as_good += is_close and lead(best, end, "benchmark", FRESH_SAMPLES) <= TOLERANCE
    print(f"{count} puzzles: the best play leads by {median(leads):.2f} cards at the median")
    print(f"  and by {min(leads):.2f} at the least")
    for least in (MARGIN, LEAST_MISTAKE):
        print(f"  by {least} or more in {fmean(each >= least for each in leads):.1%}")
    print(f"{as_good} of {refused} refused plays are within {TOLERANCE} cards of the best")


# A click is timed until just after the next frame is drawn.
_TIME_CLICK = """(id) => new Promise((resolve) => {
    const start = performance.now();
    document.getElementById(id).click();
    requestAnimationFrame(() => {
        const afterPaint = new MessageChannel();
        afterPaint.port1.onmessage = () => resolve(performance.now() - start);
        afterPaint.port2.postMessage(null);
    });
})"""


def _busy_time(devtools: CDPSession) -> float:
    """Return the milliseconds of processor time that the page's main thread has used."""
    metrics = devtools.send("Performance.getMetrics")["metrics"]
    return 1000 * float(next(each["value"] for each in metrics if each["name"] == "TaskDuration"))


def time_next(page: Page, count: int) -> None:
    """Solve puzzles, and time each click on Next puzzle beside a click that does nothing."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
    times, busy, idle = [], [], []
    for _ in range(count):
        number = page.get_attribute("#main", "data-puzzle")
        for move in bank.entries()[int(number or 0) - 1].best.split():
            for pile in move[1:]:
                page.keyboard.press(pile)
            if page.locator(".card.lifted").count():
                page.keyboard.press(move[1])
        page.keyboard.press("d")
        page.wait_for_selector("#outcome:not(:empty)")
        page.wait_for_timeout(600)
        idle.append(page.evaluate(_TIME_CLICK, "outcome"))
        before = _busy_time(devtools)
        times.append(page.evaluate(_TIME_CLICK, "next"))
        busy.append(_busy_time(devtools) - before)
        assert page.get_attribute("#main", "data-puzzle") != number
    for name, each in (("Next puzzle", times), ("Its main thread", busy), ("An idle click", idle)):
        print(f"{name}: median {median(each):.0f} ms, worst {max(each):.0f}")


def next_puzzle(count: int = 30) -> None:
    with site_and_browser() as (site, browser):
        page = browser.new_page(viewport={"width": 360, "height": 640}, is_mobile=True)
        page.goto(f"{site.url}/puzzles/")
        page.wait_for_selector("#main[data-puzzle]")
        time_next(page, count)


if __name__ == "__main__":
    checks = {"ratings": ratings, "margins": margins, "next": next_puzzle}
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=checks)
    parser.add_argument("--count", type=int, help="The number of players, or of puzzles.")
    arguments = parser.parse_args()
    checks[arguments.check](*[arguments.count] if arguments.count else [])

"""Measures how soon a tap on the table is painted, beside a tap on nothing in the same run.

A tap is timed to the first frame in which a card has set off, and to the frame in which the table
is whole: every card is there, and the dock has its counts. The aim for the first is that a discard
is at most one frame behind at the 95th percentile, and a draw two, with the CPU slowed fourfold.
`--profile` counts the page's CPU time instead, which a busy machine hardly changes.
"""

import argparse
import json
import math
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from operator import itemgetter
from typing import Any

from playwright.sync_api import Browser, Page, ViewportSize

from benchmarks.browser import site_and_browser
from benchmarks.revisions import add_against, revisions
from games.engine import DEAL, STANDARD, Position, deck_of_number

SLOWDOWN = 4
FRAME = 1000 / 60
_NOTHING = "nothing"
_TAPS_ON_NOTHING = 20
_FIRST, _WHOLE = "first card", "whole table"

# After a finger lifts, this looks at the table as each frame is painted, and notes those that
# changed it. It stops once the table has been still for three frames.
_WATCH_TAPS = """
window.taps = [];
const look = () => ({
    cards: [...document.querySelectorAll("[data-card]")]
        .map(({ dataset, classList }) => [dataset.card, dataset.pile, classList.contains("lifted")])
        .join(),
    dock: document.querySelector("#cleared b").textContent + stock.textContent,
});
let before;
addEventListener("pointerdown", () => (before = look()), true);
addEventListener("pointerup", ({ timeStamp }) => {
    console.timeStamp("lifted");
    const frames = [];
    let [last, still, isPainting] = [before, 0, false];
    function notePainted() {
        if (!isPainting) return;
        console.timeStamp("painted");
        const [time, now] = [performance.now() - timeStamp, look()];
        const changed = { cards: now.cards !== last.cards, dock: now.dock !== last.dock };
        frames.push({ time, ...changed });
        [last, still, isPainting] = [now, changed.cards || changed.dock ? 0 : still + 1, false];
    }
    requestAnimationFrame(function onFrame() {
        // When frames come late, one may begin before the task that should follow the last.
        notePainted();
        if (still === 3) return taps.push(frames);
        isPainting = true;
        scheduler.postTask(notePainted, { priority: "user-blocking" });
        requestAnimationFrame(onFrame);
    });
}, true);
"""


def taps_of_game(number: int) -> Iterator[tuple[str, str]]:
    """Yield the taps of a careless game: what each does, and the selector of what it touches."""
    yield from [(_NOTHING, "h1")] * _TAPS_ON_NOTHING
    position = Position.opening(deck_of_number(number), STANDARD)
    while legal := position.legal_moves():
        move, position = legal[0], position.play(legal[0])
        if move == DEAL:
            yield "draw", "#stock"
            continue
        if any(each.kind == "m" and each.source == move.source for each in legal):
            yield "lift", f".pile:nth-of-type({move.source + 1})"
        kind, pile = ("move", move.target) if move.kind == "m" else ("discard", move.source)
        yield kind, f".pile:nth-of-type({pile + 1})"


def play(page: Page, number: int, slowdown: int) -> list[str]:
    """Tap through a game with raw touches, since Playwright's own tap runs scripts in the page."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    page.evaluate(_WATCH_TAPS)
    taps = list(taps_of_game(number))
    boxes = {selector: page.locator(selector).bounding_box() for _, selector in set(taps)}
    kinds: list[str] = []
    for kind, selector in taps:
        if kind == "move" and not page.locator(".card.lifted").count():
            # With only one place to go, the card has moved already.
            kinds[-1] = kind
            continue
        kinds.append(kind)
        box = boxes[selector]
        assert box
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] * 0.8}
        for event, points, seconds in (("touchStart", [point], 0.06), ("touchEnd", [], 0.55)):
            devtools.send("Input.dispatchTouchEvent", {"type": event, "touchPoints": points})
            time.sleep(seconds)
        if kind == "draw":
            page.wait_for_selector("#stock[aria-busy=false]")
            time.sleep(0.3)
    # A tap that the page had ignored would flatter the figures.
    assert page.inner_text("#cleared b") == str(kinds.count("discard"))
    return kinds


def frames_that_count(kind: str, frames: list[dict[str, Any]]) -> dict[str, int]:
    """Return which of the frames after a tap first shows a card move, and which shows the rest."""
    if kind == _NOTHING:
        return {_FIRST: 0, _WHOLE: 0}
    return {
        _FIRST: min(index for index, each in enumerate(frames) if each["cards"]),
        _WHOLE: max(index for index, each in enumerate(frames) if each["cards"] or each["dock"]),
    }


def cpu_of_taps(events: list[dict[str, Any]]) -> list[list[float]]:
    """Return, for each tap, the page's milliseconds of CPU time up to each frame after it."""
    taps: list[list[float]] = []
    lifted = 0
    for stamp in sorted(
        (each for each in events if each["name"] == "TimeStamp"), key=itemgetter("ts")
    ):
        if stamp["args"]["data"]["message"] == "lifted":
            lifted = stamp["tts"]
            taps.append([])
        else:
            taps[-1].append((stamp["tts"] - lifted) / 1000)
    return taps


def measure(browser: Browser, url: str, games: int, *, profile: bool) -> None:
    phone = ViewportSize(width=360, height=640)
    page = browser.new_page(viewport=phone, device_scale_factor=2, has_touch=True, is_mobile=True)
    by_kind: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for number in range(1, games + 1):
        page.goto(f"{url}/practice/standard/{number}/")
        page.wait_for_selector("body[data-saved]")
        if profile:
            browser.start_tracing(page=page, categories=["devtools.timeline"])
        kinds = play(page, number, 1 if profile else SLOWDOWN)
        page.wait_for_function("(count) => taps.length === count", arg=len(kinds))
        taps = page.evaluate("taps")
        if profile:
            spent = cpu_of_taps(json.loads(browser.stop_tracing())["traceEvents"])
            times = [[SLOWDOWN * each for each in tap] for tap in spent]
        else:
            times = [[frame["time"] for frame in frames] for frames in taps]
        for kind, frames, until in zip(kinds, taps, times, strict=True):
            for stage, index in frames_that_count(kind, frames).items():
                by_kind[kind][stage].append(until[index])
    report(by_kind)


def p95(times: list[float]) -> float:
    return sorted(times)[math.ceil(0.95 * len(times)) - 1]


def report(by_kind: dict[str, dict[str, list[float]]]) -> None:
    """Print each kind of tap's times, and by how many frames it is behind a tap on nothing."""
    print(" " * 15, *(f"{stage:>14}: median    p95  behind" for stage in (_FIRST, _WHOLE)))
    for kind, stages in by_kind.items():
        columns = [
            f"{statistics.median(times):22.1f}{p95(times):7.1f}"
            f"{(p95(times) - p95(by_kind[_NOTHING][stage])) / FRAME:8.1f}"
            for stage, times in stages.items()
        ]
        print(f"{len(stages[_FIRST]):4} × {kind:8}", *columns)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3)
    parser.add_argument("--profile", action="store_true", help="count CPU time")
    add_against(parser)
    options = parser.parse_args()
    print(f"Milliseconds from a finger lifting, {SLOWDOWN} times slower, and frames behind at p95.")
    for revision in revisions(options.against):
        print(f"\n{revision.name}")
        with site_and_browser(revision) as (site, browser):
            measure(browser, site.url, options.games, profile=options.profile)


if __name__ == "__main__":
    main()

"""Measures how soon a tap on the table is painted, beside a tap on nothing in the same run.

The aim is that a tap is at most one frame behind at the 95th percentile, with the CPU slowed
fourfold. `--profile` counts the page's CPU time instead, which a busy machine hardly changes.
"""

import argparse
import json
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from playwright.sync_api import Browser, Page, ViewportSize

from benchmarks.browser import site_and_browser
from games.engine import DEAL, STANDARD, Position, deck_of_number

SLOWDOWN = 4
FRAME = 1000 / 60
_NOTHING = "nothing"
_TAPS_ON_NOTHING = 20
# These are Chromium's names for the stages of a frame, in their order.
_STAGES = (
    "EventDispatch",
    "FireAnimationFrame",
    "UpdateLayoutTree",
    "Layout",
    "PrePaint",
    "Paint",
    "Layerize",
)

# A tap is timed from when the finger lifts until just after the next frame is drawn.
_WATCH_TAPS = """
window.painted = [];
addEventListener("pointerup", ({ timeStamp }) => {
    console.timeStamp("lifted");
    const record = () => painted.push(performance.now() - timeStamp);
    requestAnimationFrame(() => scheduler.postTask(record, { priority: "user-blocking" }));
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
    for kind, selector in taps:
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
    assert page.inner_text("#cleared b") == str([kind for kind, _ in taps].count("discard"))
    return [kind for kind, _ in taps]


def cpu_of_taps(events: list[dict[str, Any]]) -> Iterator[dict[str, float]]:
    """Yield each tap's milliseconds of CPU time on the page's thread, in all and by stage."""
    events = sorted(events, key=lambda each: each["ts"])
    stages = [each for each in events if each["name"] in _STAGES and "tdur" in each]
    for lifted in (each for each in events if each["name"] == "TimeStamp"):
        spent, counted_until = dict.fromkeys(_STAGES, 0.0), lifted["ts"]
        for stage in stages:
            # A stage inside another one is already counted.
            if stage["tid"] != lifted["tid"] or stage["ts"] + stage["dur"] <= counted_until:
                continue
            spent[stage["name"]] += stage["tdur"] / 1000
            counted_until = stage["ts"] + stage["dur"]
            if stage["name"] == "Layerize" and spent["FireAnimationFrame"]:
                yield spent | {"all": (stage["tts"] + stage["tdur"] - lifted["tts"]) / 1000}
                break


def measure(browser: Browser, url: str, games: int, *, profile: bool) -> None:
    phone = ViewportSize(width=360, height=640)
    page = browser.new_page(viewport=phone, device_scale_factor=2, has_touch=True, is_mobile=True)
    by_kind: dict[str, list[dict[str, float]]] = defaultdict(list)
    for number in range(1, games + 1):
        page.goto(f"{url}/practice/standard/{number}/")
        page.wait_for_selector("body[data-saved]")
        if profile:
            browser.start_tracing(page=page, categories=["devtools.timeline"])
            kinds = play(page, number, 1)
            times = list(cpu_of_taps(json.loads(browser.stop_tracing())["traceEvents"]))
        else:
            kinds = play(page, number, SLOWDOWN)
            times = [{"all": each} for each in page.evaluate("painted")]
        for kind, spent in zip(kinds, times, strict=True):
            by_kind[kind].append(spent)
    report(by_kind, SLOWDOWN if profile else 1)


def report(by_kind: dict[str, list[dict[str, float]]], factor: int) -> None:
    """Print each kind of tap's times, multiplied by `factor`, and how they stand to the aim."""
    by_kind["any move"] = [
        each for kind, taps in by_kind.items() if kind != _NOTHING for each in taps
    ]
    slowest = {}
    print(f"Milliseconds from a finger lifting to the next frame, {SLOWDOWN} times slower:")
    for kind, taps in by_kind.items():
        times = sorted(factor * each["all"] for each in taps)
        slowest[kind] = times[(len(times) - 1) * 95 // 100]
        stages = [
            f"{name} {factor * statistics.mean(each[name] for each in taps):.1f}"
            for name in _STAGES
            if name in taps[0]
        ]
        summary = f"median {statistics.median(times):5.1f}, p95 {slowest[kind]:5.1f}"
        print(f"  {kind:9}{len(taps):4} taps, {summary}", *stages, sep="  ")
    behind = slowest["any move"] - slowest[_NOTHING]
    print(f"At p95 a move is {behind:.0f} ms, or {behind / FRAME:.1f} frames, behind {_NOTHING}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3)
    parser.add_argument("--profile", action="store_true", help="count CPU time, by stage")
    options = parser.parse_args()
    with site_and_browser() as (site, browser):
        measure(browser, site.url, options.games, profile=options.profile)


if __name__ == "__main__":
    main()

"""Measures the play page's download size, and how soon a tap is painted."""

import shutil
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import CDPSession, Page, sync_playwright

from games.engine import DEAL, STANDARD, Position, deck_of_number
from tests.support.processes import Site

SLOWDOWN = 4
# The coordinates are for a screen of 360 by 640.
_PILES = [(48 + 88 * pile, 440) for pile in range(4)]
_STOCK, _NOTHING = (200, 590), (60, 70)

# A tap is timed from when the finger lifts until just after the next frame is drawn.
_WATCH_TAPS = """
window.painted = [];
addEventListener("pointerup", ({ timeStamp }) => requestAnimationFrame(() => {
    const afterPaint = new MessageChannel();
    afterPaint.port1.onmessage = () => painted.push(performance.now() - timeStamp);
    afterPaint.port2.postMessage(null);
}));
"""
_WEIGHT = """
[...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
    .map((entry) => entry.transferSize)
"""


def tap(devtools: CDPSession, x: float, y: float) -> None:
    """Send raw touch events, since Playwright's own tap runs scripts in the page."""
    for kind, points, seconds in (("touchStart", [{"x": x, "y": y}], 0.06), ("touchEnd", [], 0.55)):
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        time.sleep(seconds)


def play(page: Page, devtools: CDPSession, number: int) -> list[float]:
    """Play a whole game carelessly, and return the time of each tap."""
    position = Position.opening(deck_of_number(number), STANDARD)
    while legal := position.legal_moves():
        move, position = legal[0], position.play(legal[0])
        if move == DEAL:
            tap(devtools, *_STOCK)
            continue
        tap(devtools, *_PILES[move.source])
        if any(each.kind == "m" and each.source == move.source for each in legal):
            tap(devtools, *_PILES[move.target if move.kind == "m" else move.source])
    if page.inner_text("#stock b") == "Finish":
        tap(devtools, *_STOCK)
    page.wait_for_selector("#result[open]")
    return list(page.evaluate("painted"))


def measure(page: Page, site: Site) -> None:
    page.goto(site.url, wait_until="networkidle")
    sizes = page.evaluate(_WEIGHT)
    print(f"First visit: {sum(sizes) / 1000:.0f} KB in {len(sizes)} requests, headers included")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    taps, idle = [], []
    for number in (1, 2, 3):
        page.goto(f"{site.url}/practice/standard/{number}/")
        page.evaluate(_WATCH_TAPS)
        for _ in range(10):
            tap(devtools, *_NOTHING)
        idle += page.evaluate("painted.splice(0)")
        taps += play(page, devtools, number)
    taps.sort()
    median, bare = statistics.median(taps), statistics.median(idle)
    print(f"{len(taps)} taps with the CPU slowed {SLOWDOWN} times, to the next frame:")
    print(f"  median {median:.0f} ms, p95 {taps[len(taps) * 95 // 100]:.0f}, worst {taps[-1]:.0f}")
    print(f"  {median / bare:.1f} times a tap that does nothing ({bare:.0f} ms)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        served = Site(Path(folder))
        try:
            served.run("make_deals", "--days=1")
            served.serve("--only=web")
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            phone = browser.new_page(
                viewport={"width": 360, "height": 640},
                device_scale_factor=2,
                has_touch=True,
                is_mobile=True,
            )
            measure(phone, served)
        finally:
            served.stop()

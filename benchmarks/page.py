"""The play page's weight, and how soon a tap is painted: python -m benchmarks.page"""

import shutil
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from games.engine import DEAL, STANDARD, Position, deck_of_number
from tests.support.processes import Site

SLOWDOWN = 4

# From the finger's lifting to just after the next frame has been drawn.
_WATCH_TAPS = """
window.painted = [];
addEventListener("pointerup", ({ timeStamp }) => addEventListener("click", () => {
    requestAnimationFrame(() => setTimeout(() => painted.push(performance.now() - timeStamp)));
}, { once: true }), true);
"""
_WEIGHT = """
[...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
    .map((entry) => entry.transferSize)
"""


def tap(page: Page, selector: str) -> float:
    page.locator(selector).tap()
    page.wait_for_timeout(330)
    return float(page.evaluate("painted.pop()"))


def play(page: Page, site: Site, number: int) -> tuple[list[float], list[float]]:
    """Tap times of a whole careless game, and of taps on a place where nothing happens."""
    page.goto(f"{site.url}/practice/standard/{number}/")
    page.evaluate(_WATCH_TAPS)
    position, taps, idle = Position.opening(deck_of_number(number), STANDARD), [], []
    while legal := position.legal_moves():
        move, position = legal[0], position.play(legal[0])
        if move == DEAL:
            idle.append(tap(page, ".about"))
            taps.append(tap(page, "#stock"))
            continue
        taps.append(tap(page, f".pile >> nth={move.source}"))
        if page.locator(".card.lifted").count():
            taps.append(
                tap(page, f".pile >> nth={move.target if move.kind == 'm' else move.source}")
            )
    page.wait_for_selector("#result[open]")
    return taps, idle


def measure(page: Page, site: Site) -> None:
    page.goto(site.url, wait_until="networkidle")
    sizes = page.evaluate(_WEIGHT)
    print(f"First visit: {sum(sizes) / 1000:.0f} KB in {len(sizes)} requests, headers included")
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    games = [play(page, site, number) for number in (1, 2, 3)]
    taps, idle = (sorted(time for game in games for time in game[kind]) for kind in (0, 1))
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

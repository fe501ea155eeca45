"""Measures the requests and bytes of a first and a repeat visit to the table, in each language.

Chromium reaches a real site through a relay that counts what crosses it. So the figures include
the headers of each response, and the requests that the browser and the service worker make.
"""

import argparse

from playwright.sync_api import Browser

from benchmarks.browser import site_and_browser
from benchmarks.relay import Transfer, counting_relay
from benchmarks.revisions import add_against, revisions
from tests.support.processes import Site, wait_for

# A page asks for this script once its table is ready, and the script asks for all the rest.
_FIRST_LATE_FILE = "/js/site/background."
IS_STORED = """async () => Boolean(
    await caches.match("/stored-pages.json") && localStorage["acesup:puzzles:/"]
)"""


def visit_twice(
    browser: Browser, site: Site, language: str, encodings: str = "br, gzip"
) -> dict[str, list[Transfer]]:
    """Return what a new browser fetches in each part of two visits."""
    with (
        counting_relay(site, encodings) as (address, transfers),
        browser.new_context(locale=language, viewport={"width": 360, "height": 640}) as context,
    ):
        page = context.new_page()
        page.goto(address)
        wait_for(lambda: page.evaluate(IS_STORED))
        first = transfers.copy()
        transfers.clear()
        page.goto(address)
        page.wait_for_selector("body[data-saved]")
        repeat = transfers.copy()
    ready = next(place for place, each in enumerate(first) if _FIRST_LATE_FILE in each.path)
    return {"first visit": first[:ready], "then stored": first[ready:], "repeat visit": repeat}


def report(label: str, parts: dict[str, list[Transfer]]) -> None:
    figures = (
        f"{name}: {len(transfers)} requests, {sum(each.size for each in transfers) / 1000:.1f} KB"
        for name, transfers in parts.items()
    )
    print(f"{label:<14}", "; ".join(figures))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_against(parser)
    for revision in revisions(parser.parse_args().against):
        print(revision.name)
        catalogues = (revision.root / "acesup_site/locale").glob("*/LC_MESSAGES/djangojs.mo")
        with site_and_browser(revision, has_deals=True) as (site, browser):
            for language in ("en", *sorted(each.parts[-3] for each in catalogues)):
                report(language, visit_twice(browser, site, language.replace("_", "-")))
            # Browsers do not accept Brotli over plain HTTP.
            report("en, gzip only", visit_twice(browser, site, "en", "gzip"))


if __name__ == "__main__":
    main()

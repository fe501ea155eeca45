"""Measures the requests and bytes of a first and a repeat visit to the table, in each language.

Chromium reaches a real site through a relay that counts what crosses it. So the figures include
the headers of each response, and the requests that the browser and the service worker make.
"""

import http.client
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple

from playwright.sync_api import Browser

from benchmarks.browser import site_and_browser
from tests.support.processes import ROOT, Site, wait_for

# A page asks for this script once its table is ready, and the script asks for all the rest.
_FIRST_LATE_FILE = "/js/site/background."
_IS_STORED = """async () => Boolean(
    await caches.match("/stored-pages.json") && localStorage["acesup:puzzles:/"]
)"""


class Transfer(NamedTuple):
    path: str
    size: int


@contextmanager
def counting_relay(site: Site, encodings: str) -> Iterator[tuple[str, list[Transfer]]]:
    """Yield an address that leads to the site, and a list of the requests made through it."""
    transfers: list[Transfer] = []

    class Relay(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            with closing(http.client.HTTPConnection("127.0.0.1", site.port)) as connection:
                headers = {**self.headers, "Accept-Encoding": encodings}
                connection.request("GET", self.path, headers=headers)
                response = connection.getresponse()
                body = response.read()
            lines = [f"{name}: {value}" for name, value in response.getheaders()]
            lines = [line for line in lines if not line.lower().startswith("transfer-encoding")]
            head = "\r\n".join([f"HTTP/1.0 {response.status} {response.reason}", *lines, "", ""])
            transfers.append(Transfer(self.path, len(head) + len(body)))
            self.wfile.write(head.encode() + body)

        def log_message(self, format: str, *args: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Relay) as relay:
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{relay.server_port}/", transfers
        finally:
            relay.shutdown()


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
        wait_for(lambda: page.evaluate(_IS_STORED))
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
    catalogues = (ROOT / "acesup_site/locale").glob("*/LC_MESSAGES/djangojs.mo")
    with site_and_browser(has_deals=True) as (site, browser):
        for language in ("en", *sorted(each.parts[-3] for each in catalogues)):
            report(language, visit_twice(browser, site, language.replace("_", "-")))
        # Browsers do not accept Brotli over plain HTTP.
        report("en, gzip only", visit_twice(browser, site, "en", "gzip"))


if __name__ == "__main__":
    main()

"""The set-up of the benchmarks that drive a browser."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from tests.support.processes import SEED, Site


@contextmanager
def site_and_browser(*, has_deals: bool = False) -> Iterator[tuple[Site, Browser]]:
    """Serve a new site with no workers, and start Chromium. `has_deals` makes its daily deals."""
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = Site(Path(folder))
        try:
            if has_deals:
                site.python(SEED)
            else:
                site.run("migrate")
            site.serve("--only=web")
            yield site, playwright.chromium.launch(executable_path=shutil.which("chromium"))
        finally:
            site.stop()

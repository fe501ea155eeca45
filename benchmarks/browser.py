"""The set-up of the benchmarks that drive a browser."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, sync_playwright

from benchmarks.revisions import WORKING_TREE, Revision
from tests.support.processes import Site


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@contextmanager
def site_and_browser(
    revision: Revision = WORKING_TREE, *, has_deals: bool = False
) -> Iterator[tuple[Site, Browser]]:
    """Serve a new site with no workers, and start Chromium. `has_deals` makes its daily deals."""
    with revision.site() as site, chromium() as browser:
        if has_deals:
            site.python(revision.seed)
        else:
            site.run("migrate")
        site.serve("--only=web")
        yield site, browser

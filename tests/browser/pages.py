from axe_playwright_python.sync_playwright import Axe


def check(page):
    """The page has no accessibility violation, and does not scroll sideways."""
    found = Axe().run(page)
    assert not found.violations_count, found.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

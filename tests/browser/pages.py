from axe_playwright_python.sync_playwright import Axe

# To preload imported style sheets, axe would add inline styles, which the site's CSP forbids.
AXE_OPTIONS = {"resultTypes": ["violations"], "preload": False}


def check(page):
    """The page has no accessibility violation, and does not scroll sideways."""
    found = Axe().run(page, options=AXE_OPTIONS)
    assert not found.violations_count, found.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

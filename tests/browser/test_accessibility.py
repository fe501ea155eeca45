"""Every page passes axe, and meets WCAG 2.2 AA for reflow (1.4.10) and text size (1.4.4)."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.test import Client

from acesup_site.accounts.services import new_token
from games.analysis.reviews import request_review
from games.services.choices import count_choices
from games.services.deadlines import settle_due_days
from games.services.games import start_numbered
from leaderboards.challenges.services import record_opened, share
from leaderboards.seasons.services.rules import create_season
from leaderboards.services.leagues import create_league, join, share_board
from tests.browser.pages import AXE_OPTIONS
from tests.support.factories import (
    TODAY,
    YESTERDAY,
    browser_of,
    finish,
    finish_on,
    make_player,
    with_skill,
)
from tests.support.jobs import analyse
from tests.support.routes import addresses

pytestmark = pytest.mark.slow

NARROWEST, PHONE, LAPTOP = (320, 568), (375, 667), (1280, 800)
# A laptop's screen at 400% zoom.
ZOOMED = (320, 200)
MOST_MARKS = [(number, False) for number in range(13)]

# Lists the texts that run off the screen, or are cut off by a box that does not scroll.
CUT_OFF = """() => {
    const found = new Set();
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    texts: while (walker.nextNode()) {
        const node = walker.currentNode;
        const holder = node.parentElement;
        if (!node.data.trim() || holder.closest("svg, .card, textarea")) continue;
        if (!holder.checkVisibility({ visibilityProperty: true })) continue;
        const range = new Range();
        range.selectNode(node);
        const text = range.getBoundingClientRect();
        if (!text.width) continue;
        let [left, right] = [0, document.documentElement.clientWidth];
        for (let box = holder; box !== document.body; box = box.parentElement) {
            const { overflowX, clipPath, textOverflow } = getComputedStyle(box);
            const isForScreenReaders = clipPath === "inset(50%)";
            if (isForScreenReaders || ["auto", "scroll"].includes(overflowX)) continue texts;
            if (overflowX === "visible") continue;
            // A podium or a grid may shorten a player's name, which other lists give in full.
            if (textOverflow === "ellipsis" && holder.closest("bdi")) continue texts;
            left = Math.max(left, box.getBoundingClientRect().left);
            right = Math.min(right, box.getBoundingClientRect().right);
        }
        if (text.left < left - 1 || text.right > right + 1) found.add(node.data.trim());
    }
    return [...found].slice(0, 5);
}"""


class Inspector:
    """Looks at what a browser shows on several screens, and collects the faults."""

    def __init__(self, page):
        self.page, self.faults = page, []
        self.browser = page.context.new_cdp_session(page)

    def visit(self, address):
        self.page.goto(address)
        self.page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
        self.inspect(address)

    def inspect(self, name):
        self._show(LAPTOP, "dark")
        self._run_axe(f"{name} on a dark laptop", runOnly=["color-contrast", "target-size"])
        for screen, text_size in ((ZOOMED, 16), (PHONE, 32), (LAPTOP, 32), (NARROWEST, 16)):
            self._show(screen, "light", text_size)
            self._check_width(f"{name} at {screen} with {text_size} px text")
        self._run_axe(f"{name} on a light phone")

    def _show(self, screen, scheme, text_size=16):
        self.page.set_viewport_size(dict(zip(("width", "height"), screen, strict=True)))
        self.page.emulate_media(color_scheme=scheme)
        self.browser.send("Page.setFontSizes", {"fontSizes": {"standard": text_size}})

    def _run_axe(self, name, **options):
        options |= AXE_OPTIONS | {"rules": {"target-size": {"enabled": True}}}
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        # Axe does not know that an open menu covers the page, and would mix up their colours.
        run = """async (options) => {
            const shown = document.querySelector(":popover-open") ?? document;
            return (await axe.run(shown, options)).violations;
        }"""
        for violation in self.page.evaluate(run, options):
            self.faults.append(f"{name}: {violation['id']} {violation['nodes'][0]['target']}")

    def _check_width(self, name):
        if cut_off := self.page.evaluate(CUT_OFF):
            self.faults.append(f"{name} cuts off {cut_off}")
        elif self.page.evaluate("(({ scrollWidth: a, clientWidth: b }) => a > b)(document.body)"):
            self.faults.append(f"{name} scrolls sideways")


@pytest.fixture
def inspector_for(new_device):
    inspectors = []

    def inspector_for(player=None):
        page = new_device(player, is_mobile=False, reduced_motion="reduce", service_workers="block")
        inspectors.append(Inspector(page))
        return inspectors[-1]

    yield inspector_for
    faults = [fault for each in inspectors for fault in each.faults]
    assert not faults, "\n".join(faults)


@pytest.fixture
def all_addresses(ada, deal, settings):
    """Fills the site, with the longest names allowed, and lists every route's addresses."""
    settings.ACESUP_SENDS_MAIL = True
    bob, league = make_player("W" * 30), create_league(ada, "W" * 50)
    join(bob, league.invite_code)
    share_board(league, ada)
    season = create_season(league, ada, name="W" * 40, first_day=TODAY, last_day=TODAY)
    careless = start_numbered(ada, 8, "standard", ["d"] * 12, finish=True)
    old = finish_on(YESTERDAY, ada, 20)
    challenges = [share(game)[0] for game in (finish_on(YESTERDAY, bob, 48), finish(ada, deal, 48))]
    finish(bob, deal, 30)
    record_opened(bob, [challenges[1].code])
    new_token(ada)
    settle_due_days()
    count_choices()
    for game in (old, careless):
        request_review(game, ada)
    while analyse():
        pass
    ada.games.update(choices=MOST_MARKS)
    found = addresses(
        id=[league.pk, season.pk, old.pk, careless.pk],
        day=["today", YESTERDAY],
        code=[league.invite_code, league.board_code, *(each.code for each in challenges)],
        number=[8],
        username=[bob.username],
    )
    return sorted(each for each in found if not each.startswith("/api/"))


def distinct_pages(client, candidates, seen):
    """Yields the addresses whose pages use a template that is not in `seen`, and adds it."""
    for address in candidates:
        response = client.get(address)
        # Reading the body also closes a response that is streamed.
        is_page = b"".join(response).lstrip().startswith(b"<!DOCTYPE html>")
        templates = {template.name for template in response.templates}
        if is_page and not templates <= seen:
            seen.update(templates)
            yield address


def test_every_page(inspector_for, ada, all_addresses):
    seen, visited = set(), set()
    for player, client in ((ada, browser_of(ada)), (None, Client())):
        inspector = inspector_for(player)
        for address in list(distinct_pages(client, all_addresses, seen)):
            inspector.visit(address)
            visited.add(address)
    assert {"/", "/archive/", "/leaderboard/", "/account/", "/account/sign-in/"} <= visited
    assert len(visited) > 30


def test_refused_forms_the_result_and_dialogs(inspector_for, ada, deal):
    with_skill(finish(ada, deal, 48), -9, MOST_MARKS)
    inspector = inspector_for(ada)
    page = inspector.page
    page.goto("/logs/")
    for moves in ("nonsense", "d"):
        page.fill("#id_log", moves)
        with page.expect_navigation():
            page.get_by_role("button", name="Check and watch").click()
        inspector.inspect(f"the moves {moves}")
    page.goto("/")
    page.wait_for_selector("#result[open]")
    inspector.inspect("the result")
    page.goto("/practice/standard/7/")
    for button in ("#show-unseen", "#show-options", "#show-end", "[popovertarget]"):
        page.click(button)
        inspector.inspect(button)
        page.keyboard.press("Escape")


def test_the_api_reference(new_device):
    page = new_device()
    page.goto("/api/docs/")
    page.wait_for_selector(".opblock")
    # Swagger UI puts each route's link inside the button that opens it, and its introduction
    # outside its own <main>.
    rules = {"nested-interactive": {"enabled": False}, "region": {"enabled": False}}
    found = Axe().run(page, options=AXE_OPTIONS | {"rules": rules})
    assert not found.violations_count, found.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_the_inspector_finds_text_that_is_cut_off_only_when_enlarged(new_device):
    inspector = Inspector(new_device(is_mobile=False))
    inspector.page.set_content('<p style="width: 70px; overflow: hidden">Clipped</p><p>Whole</p>')
    inspector.inspect("it")
    assert [fault for fault in inspector.faults if "cuts off" in fault] == [
        f"it at {screen} with 32 px text cuts off ['Clipped']" for screen in (PHONE, LAPTOP)
    ]


@pytest.mark.parametrize("width", [360, 1280])
def test_the_current_section_and_tab_are_marked_in_forced_colours(new_device, width):
    page = new_device(forced_colors="active", viewport={"width": width, "height": 700})
    edges = """(link) => {
        const style = getComputedStyle(link);
        return [style.borderTopColor, style.borderBottomColor];
    }"""
    for address, links in (("/arena/", ".tabs a"), ("/practice/", ".sections a")):
        page.goto(address)
        current = page.locator(f"{links}[aria-current]").evaluate(edges)
        assert current != page.locator(f"{links}:not([aria-current])").first.evaluate(edges)

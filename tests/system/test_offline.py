"""The installed site in real browsers, while its server stops, starts and is upgraded."""

import re
import shutil
import socket
import sys

import pytest
from playwright.sync_api import expect

from benchmarks.page import visit_twice
from games.engine import STANDARD, Position, deck_of_number
from games.practice_deals import graded_deal
from tests.browser.conftest import browser  # noqa: F401
from tests.browser.pages import check
from tests.browser.table import TablePage
from tests.browser.test_webkit import running_webkit
from tests.support.factories import PASSWORD
from tests.support.processes import ROOT, wait_for

pytestmark = pytest.mark.slow

STORED = """async () => {
    const root = document.documentElement.dataset.root;
    const pages = await caches.match(`${root}stored-pages.json`);
    const isReady = navigator.serviceWorker.controller && localStorage[`acesup:puzzles:${root}`];
    return isReady ? (await pages?.json())?.version : null;
}"""
GAMES = """
    SELECT username, number, moves, finished_at IS NOT NULL FROM games_game
    JOIN accounts_player ON accounts_player.id = player_id ORDER BY started_at
"""


def careless_game(number):
    """The moves of a whole game that always makes the first legal move."""
    position, moves = Position.opening(deck_of_number(number), STANDARD), []
    while legal := position.legal_moves():
        position = position.play(legal[0])
        moves.append(str(legal[0]))
    return moves


def upgrade(site, folder):
    """Have the site run from a copy of the source, whose tables say that they are newer."""
    for name in ("acesup_site", "common", "games", "leaderboards", "templates"):
        shutil.copytree(ROOT / name, folder / name)
    site.program = [sys.executable, shutil.copy(ROOT / "manage.py", folder)]
    with (folder / "games/static/games/js/table/play.js").open("a") as script:
        script.write('document.body.dataset.release = "newer";\n')


class Phone(TablePage):
    """A phone's browser on a site, which may be under a path."""

    def __init__(self, page, root=""):
        super().__init__(page)
        self.root, self.by_keyboard = root, True

    def open(self, address="/"):
        return super().open(self.root + address)

    def wait_until_stored(self):
        version = self.page.get_attribute("html", "data-version")
        wait_for(lambda: self.page.evaluate(STORED) == version, 30)

    def submit_account_form(self, action, name):
        self.page.goto(f"{self.root}/account/{action}/")
        self.page.fill("#id_username", name)
        self.page.fill("#id_password", PASSWORD)
        self.page.press("#id_password", "Enter")
        self.page.wait_for_selector("html[data-named]")

    def finish(self, moves):
        self.play(moves)
        if self.stock.locator("b").inner_text() == "Finish":
            self.stock.tap()
        expect(self.page.locator("#result")).to_be_visible()


@pytest.fixture
def new_phone(browser, stack):  # noqa: F811
    errors = []

    def new_phone(site, root=""):
        screen = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
        context = stack.enter_context(browser.new_context(base_url=site.url, **screen))
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", lambda line: "Security Policy" in line.text and errors.append(line))
        return Phone(context.new_page(), root)

    yield new_phone
    assert not errors


def test_what_is_played_with_no_server_reaches_a_newer_one_once(new_site, new_phone, tmp_path):
    site = new_site()
    site.serve("--only=web")
    phone = new_phone(site)
    page = phone.page
    phone.submit_account_form("sign-up", "ada")
    phone.open().wait_until_stored()
    site.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    missing = []
    page.on("requestfailed", lambda failed: "/static/" in failed.url and missing.append(failed.url))

    page.goto("/puzzles/")
    tried = []
    for _ in range(3):
        tried.append(page.wait_for_selector("#main[data-puzzle]").get_attribute("data-puzzle"))
        page.tap("#answer")
        expect(page.locator("#outcome")).to_contain_text("on this device")
        page.tap("#next")
    moves = careless_game(7)
    phone.open("/practice/standard/7/").play(moves[:20])
    phone.open("/practice/standard/7/").finish(moves[20:])
    expect(page.locator("#result")).to_contain_text("Kept on this device")
    page.tap("#again")
    phone.play(moves[:9])
    assert not missing

    upgrade(site, tmp_path / "newer")
    site.serve("--only=web")
    expect(page.locator("body")).to_have_attribute("data-release", "newer", timeout=60_000)
    phone.play(moves[9:12])
    expected = {("ada", 7, " ".join(moves), True), ("ada", 7, " ".join(moves[:12]), False)}
    wait_for(lambda: set(site.query(GAMES)) == expected, 30)
    assert len(site.query(GAMES)) == 2
    wait_for(lambda: not page.evaluate("Object.keys(localStorage).join().includes('outbox')"), 30)
    assert len(set(tried)) == len(site.query("SELECT id FROM puzzles_attempt")) == 3

    phone.wait_until_stored()
    site.stop()
    phone.open("/practice/standard/8/")
    expect(page.locator("body")).to_have_attribute("data-release", "newer")


def test_a_visitor_under_a_sub_path_loses_the_signal(new_site, new_phone):
    site = new_site(FORCE_SCRIPT_NAME="/aces")
    site.serve("--only=web")
    phone = new_phone(site, "/aces")
    page = phone.page
    phone.open().wait_until_stored()
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["scope"]) == ([], f"{site.url}/aces/")
    with page.expect_response("**/embed/") as framed:
        frame = "<iframe hidden src='/aces/leaderboard/today/embed/'></iframe>"
        page.evaluate("(html) => document.body.insertAdjacentHTML('beforeend', html)", frame)
    assert (framed.value.status, framed.value.from_service_worker) == (200, False)
    assert "x-frame-options" not in framed.value.headers
    site.stop()

    phone.ask_for_deal()
    expect(page.locator("#unsaved")).to_contain_text("No connection. Your game is kept")
    page.get_by_role("link", name="Practise meanwhile").tap()
    page.wait_for_selector("body[data-saved]")
    number = int(re.search(r"/aces/practice/standard/(\d+)/$", page.url)[1])
    assert graded_deal(number, "standard").difficulty == "easy"
    page.tap("#hint")
    expect(phone.message).to_have_text("Hints need a connection.")

    page.goto("/aces/practice/?number=<b>7")
    expect(page.locator("#id_number")).to_have_value("<b>7")
    expect(page.locator("main")).to_contain_text("Write a whole number")
    page.goto("/aces/practice/?number=%23425")
    expect(page.locator("main")).to_contain_text("names a daily deal")
    page.goto("/aces/practice/?number=+1,007&rules=classic")
    expect(page).to_have_url(f"{site.url}/aces/practice/classic/1007/")
    # On a weak signal a request is neither answered nor refused.
    with socket.create_server(("127.0.0.1", site.port)):
        page.goto("/aces/how-to-play/")
    expect(page.locator("h1")).to_have_text("How to play")
    page.goto("/aces/learn/")
    expect(page.locator("[data-card]")).to_have_count(4)
    page.goto("/aces/")
    expect(page.locator("h1")).to_have_text("No connection")
    check(page)

    site.serve("--only=web")
    expect(page.locator("[data-card]")).to_have_count(8)
    daily = "SELECT kind, moves FROM games_game WHERE deal_id IS NOT NULL"
    assert site.query(daily) == [("first", "d")]


def test_the_language_switch_says_when_the_server_is_out_of_reach(new_site, new_phone):
    site = new_site()
    site.serve("--only=web")
    phone = new_phone(site)
    page, german = phone.page, phone.page.get_by_role("button", name="Deutsch")
    phone.open().wait_until_stored()
    site.stop()
    for is_stored in (False, True):
        if is_stored:
            phone.open("/practice/standard/7/")
        page.get_by_role("button", name="Menu").tap()
        german.tap()
        expect(page.locator("#menu").get_by_role("alert")).to_contain_text("No connection")
    site.serve("--only=web")
    german.tap()
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(page).to_have_url(f"{site.url}/practice/standard/7/")


def test_one_accounts_offline_game_is_neither_shown_nor_sent_to_the_next(new_site, new_phone):
    site = new_site()
    site.serve("--only=web")
    phone, moves = new_phone(site), careless_game(7)[:9]
    page = phone.page
    phone.submit_account_form("sign-up", "ada")
    phone.open().wait_until_stored()
    page.context.route("**/api/v1/games/", lambda route: route.abort())
    phone.open("/practice/standard/7/").play(moves)
    left_open = page.context.new_page()
    left_open.goto("/practice/standard/7/")

    page.context.clear_cookies()
    phone.submit_account_form("sign-up", "bob")
    page.context.unroute_all()
    expect(left_open.locator("#unsaved")).to_contain_text("you were signed out")
    left_open.close()
    site.stop()
    phone.open("/practice/standard/7/")
    expect(page.locator("html[data-stored] #cleared b")).to_have_text("0")
    assert not re.search(r"\b(ada|bob)\b", page.content())
    assert site.query(GAMES) == []

    site.serve("--only=web")
    page.context.clear_cookies()
    phone.submit_account_form("sign-in", "ada")
    wait_for(lambda: site.query(GAMES) == [("ada", 7, " ".join(moves), False)], 30)


def test_a_guest_who_takes_a_name_and_signs_out_leaves_no_game_behind(new_site, new_phone):
    site = new_site()
    site.serve("--only=web")
    phone = new_phone(site)
    page = phone.page
    phone.open("/practice/standard/7/").play(["d"])
    wait_for(lambda: site.query(GAMES) == [(None, 7, "d", False)], 30)
    phone.wait_until_stored()
    phone.submit_account_form("sign-up", "ada")
    page.locator("header form[action$='/sign-out/']").evaluate("form => form.submit()")
    page.wait_for_selector("html[data-account='']")
    page.wait_for_load_state()
    site.stop()
    phone.open("/practice/standard/7/")
    expect(page.locator("html[data-stored] [data-card]")).to_have_count(4)
    phone.play(["d", "d"])
    site.serve("--only=web")
    wait_for(lambda: site.query(GAMES) == [("ada", 7, "d", False), (None, 7, "d d", False)], 30)


def test_a_practice_game_with_no_server_in_webkit(new_site, tmp_path):
    site, moves = new_site(), careless_game(7)
    site.serve("--only=web")
    with running_webkit(site.url, tmp_path) as webkit:
        webkit.open("/")
        wait_for(lambda: webkit.driver.execute_script(f"return ({STORED})()"), 30)
        site.stop()
        webkit.open("/practice/standard/7/")
        webkit.find("html[data-stored] body[data-saved]")
        webkit.play(moves)
        if webkit.find("#stock b").text == "Finish":
            webkit.press("D")
        webkit.find("#result", "Kept on this device")
        site.serve("--only=web")
        webkit.find("#result #share")
    assert [game[1:] for game in site.query(GAMES)] == [(7, " ".join(moves), True)]


def test_a_first_visit_is_light_and_a_repeat_visit_is_one_request(new_site, browser):  # noqa: F811
    site = new_site()
    site.serve("--only=web")
    parts = visit_twice(browser, site, "en")
    assert len(parts["first visit"]) <= 15
    assert sum(each.size for each in parts["first visit"]) <= 60_000
    assert [each.path for each in parts["repeat visit"] if "service-worker" not in each.path] == [
        "/"
    ]

"""A browser that is full, blocks cookies or is shared says what is true, and mixes nobody up."""

import json

import pytest
from playwright.sync_api import expect

from games.models import Game
from tests.browser.conftest import CHROMIUM
from tests.browser.table import TablePage

pytestmark = pytest.mark.slow

FILL_STORAGE = """() => {
    for (let size = 2 ** 22, key = 0; size >= 1; ) {
        try { localStorage.setItem(key++, "x".repeat(size)); } catch { size /= 2; }
    }
}"""
WARNS_ON_LEAVING = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))"


def draw_once_and_end(table):
    table.play(["d"])
    table.page.keyboard.press("e")
    table.page.locator("#confirm-end").press("Enter")
    return table.page.locator("#result")


def open_practice(page):
    with page.expect_response("**/background.js"):
        table = TablePage(page).open("/practice/standard/7/")
    page.wait_for_load_state("networkidle")
    return table


def test_with_storage_full_an_offline_game_lasts_as_long_as_its_page(new_device, ada):
    page = new_device(ada, reduced_motion="reduce")
    table = open_practice(page)
    page.evaluate(FILL_STORAGE)
    page.context.set_offline(True)
    result = draw_once_and_end(table)
    expect(result).to_contain_text("no room to keep it. Leave this page open")
    page.tap("#again")
    expect(page.locator("#unsaved")).to_contain_text("no room to keep it")
    assert page.evaluate(WARNS_ON_LEAVING)
    with page.expect_response("**/moves/"):
        page.context.set_offline(False)
    expect(page.locator("#unsaved")).to_be_empty()
    assert (ada.games.get().moves, ada.games.get().is_over) == ("d", True)


def test_with_storage_full_an_offline_puzzle_says_so_and_does_not_come_again(new_device, ada):
    page = new_device(ada, reduced_motion="reduce")
    page.goto("/how-to-play/")
    page.evaluate(FILL_STORAGE)
    page.goto("/puzzles/")
    first = page.wait_for_selector("#main[data-puzzle]").get_attribute("data-puzzle")
    page.context.set_offline(True)
    page.tap("#answer")
    expect(page.locator("#outcome")).to_contain_text("no room to keep it")
    page.locator("#next:visible").dispatch_event("click")
    expect(page.locator("#main")).not_to_have_attribute("data-puzzle", first)


@pytest.mark.usefixtures("browser")
def test_with_cookies_blocked_the_table_names_the_cause(playwright, drained_server, deal, tmp_path):
    (tmp_path / "Default").mkdir()
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default" / "Preferences").write_text(json.dumps(blocked))
    options = {"executable_path": CHROMIUM, "base_url": drained_server.url, "has_touch": True}
    with playwright.chromium.launch_persistent_context(tmp_path, **options) as context:
        errors = []
        context.on("weberror", lambda error: errors.append(error.error))
        page = context.new_page()
        TablePage(page).open()
        expect(page.locator("#unsaved")).to_contain_text("until you allow cookies")
        expect(draw_once_and_end(open_practice(page))).to_contain_text("until you allow cookies")
        page.goto("/puzzles/")
        page.wait_for_selector("#main[data-puzzle]")
        page.click("#answer")
        expect(page.locator("#outcome")).to_contain_text("until you allow cookies")
    assert not (errors or Game.objects.exists())


def test_what_a_guest_left_is_their_accounts_once_they_take_a_name(new_device):
    page = new_device()
    table = TablePage(page).open("/practice/standard/7/")
    table.play(["d"])
    table.stored()
    attempt = {"path": "api/v1/puzzles/attempts/", "body": {}, "owner": None, "order": 1}
    page.route("**/attempts/", lambda route: route.abort())
    left = {"acesup:outbox:/:1": json.dumps(attempt), "acesup:challenge": "{}"}
    page.evaluate("left => Object.assign(localStorage, left)", left)
    page.goto("/account/sign-up/")
    page.fill("#id_username", "cy")
    page.fill("#id_password", "four aces and no kings")
    page.press("#id_password", "Enter")
    account = page.wait_for_selector("html[data-named]").get_attribute("data-account")
    page.wait_for_load_state()
    assert page.evaluate("localStorage['acesup:challenge']")
    page.context.clear_cookies()
    page.goto("/how-to-play/")
    stored = page.evaluate("({...localStorage})")
    owners = [json.loads(stored[key])["owner"] for key in stored if "game:" in key or "box:" in key]
    assert owners == [account, account]
    assert "acesup:challenge" not in stored

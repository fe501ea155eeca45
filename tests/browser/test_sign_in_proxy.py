"""What each page says once a sign-in proxy's session has ended."""

import pytest
from playwright.sync_api import expect

from games.services.games import start_numbered
from tests.browser.table import TablePage
from tests.support.factories import finish

pytestmark = pytest.mark.slow


def end_the_session(page):
    page.route("**/api/**", lambda route: route.fulfill(status=302, headers={"Location": "/sso"}))


def test_sharing_says_so(new_device, ada, deal):
    finish(ada, deal, 40)
    (page := new_device(ada)).goto("/")
    end_the_session(page)
    page.tap("#share")
    expect(page.locator("#share-status")).to_contain_text("signed out")


@pytest.mark.parametrize("is_begun", [True, False])
def test_a_hint_says_so(new_device, ada, is_begun):
    if is_begun:
        start_numbered(ada, 7, "standard")
    table = TablePage(new_device(ada)).open("/practice/standard/7/")
    end_the_session(table.page)
    table.page.tap("#hint")
    expect(table.page.locator("#message" if is_begun else "#unsaved")).to_contain_text("signed out")


def test_puzzles_say_so(new_device, ada):
    end_the_session(page := new_device(ada))
    page.goto("/puzzles/")
    expect(page.locator("#none-left")).to_contain_text("signed out")

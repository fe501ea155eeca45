import pytest
from playwright.sync_api import expect

from games.arena import models
from tests.browser.conftest import browser, drained_server, new_device  # noqa: F401
from tests.browser.pages import check
from tests.games.arena.support import whole_run

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("scheme", "width"), [("light", 360), ("dark", 1100)])
def test_from_the_board_to_a_mistake(new_device, bot, scheme, width, monkeypatch):  # noqa: F811
    monkeypatch.setattr(models, "TABLES", 60)
    whole_run(bot, "careless", version="a-rather-long-label-for-a-version-1234")
    whole_run(bot, version="two")
    screen = {"width": width, "height": 700}
    page = new_device(color_scheme=scheme, viewport=screen, reduced_motion="reduce")
    page.goto("/arena/")
    check(page)
    page.get_by_role("link", name="a-rather-long").tap()
    expect(page.locator(".mistakes li")).to_have_count(5)
    check(page)
    page.locator(".mistakes a").first.tap()
    page.wait_for_selector("[data-card]")
    page.get_by_role("button", name="Better", exact=True).tap()
    expect(page.locator("#back-to-game")).to_be_visible()
    check(page)

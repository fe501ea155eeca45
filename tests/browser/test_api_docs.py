import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_a_signed_in_reader_tries_a_request_and_nothing_comes_from_outside(new_device, ada):
    page, asked = new_device(ada), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/api/docs/")
    expect(page.locator(".opblock").first).to_be_in_viewport()
    expect(page.locator(".opblock").first).to_contain_text("/players/")
    page.get_by_text("Bots, logs, errors and limits").click()
    expect(page.get_by_text("10 wrong passwords for one name")).to_be_visible()
    route = page.locator(".opblock-post", has=page.locator('[data-path="/api/v1/leagues/"]'))
    route.locator(".opblock-summary-control").click()
    route.get_by_role("button", name="Try it out").click()
    route.locator("textarea").fill('{"name": "Third floor"}')
    route.get_by_role("button", name="Execute").click()
    expect(route.locator(".live-responses-table tbody .response-col_status")).to_have_text("201")
    origin = page.url.partition("/api/")[0]
    assert [url for url in asked if not url.startswith((origin, "blob:"))] == []

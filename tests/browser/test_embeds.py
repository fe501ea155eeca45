"""Boards in frames, on a page that another server sends."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from leaderboards.services.leagues import create_league, join
from tests.support.factories import finish, make_player

pytestmark = pytest.mark.slow

COLOURS = """() => [...document.querySelectorAll("body, body *")].map((each) => {
    const { color, backgroundColor, borderTopColor } = getComputedStyle(each);
    return [color, backgroundColor, borderTopColor];
})"""
FITS = """() => {
    const { scrollHeight, scrollWidth } = document.documentElement;
    return scrollHeight <= innerHeight && scrollWidth <= innerWidth;
}"""


@pytest.fixture
def show_elsewhere(tmp_path):
    """Opens some HTML from a second origin, and returns its frames."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()

        def show_elsewhere(page, html):
            (tmp_path / "index.html").write_text(f"<!DOCTYPE html>{html}")
            page.goto(f"http://127.0.0.1:{server.server_port}/")
            return page.main_frame.child_frames

        yield show_elsewhere
        server.shutdown()


def test_the_snippet_shows_a_light_or_dark_board_and_other_pages_refuse(
    new_device, show_elsewhere, deal, live_server
):
    for number in range(11):
        finish(make_player(f"Player {number}"), deal, 48 - number)
    page = new_device(is_mobile=False)
    page.goto("/leaderboard/")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_text("Show this board on another site").click()
    page.get_by_role("button", name="Copy the HTML").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    snippet = page.evaluate("navigator.clipboard.readText()")

    page = new_device(is_mobile=False)
    themed = (snippet.replace("?", f"?{each}") for each in ("", "theme=light&", "theme=dark&"))
    usual, light, dark = frames = show_elsewhere(page, "".join(themed))
    for frame in frames:
        expect(frame.locator("tbody tr")).to_have_count(10)
        assert frame.evaluate(FITS)
    fixed = {"light": light.evaluate(COLOURS), "dark": dark.evaluate(COLOURS)}
    assert fixed["light"] != fixed["dark"]
    for scheme, colours in fixed.items():
        page.emulate_media(color_scheme=scheme)
        usual.wait_for_function(f"() => matchMedia('(prefers-color-scheme: {scheme})').matches")
        assert usual.evaluate(COLOURS) == colours
        assert [light.evaluate(COLOURS), dark.evaluate(COLOURS)] == [*fixed.values()]
    assert not page.context.cookies()
    with page.context.expect_page() as opened:
        usual.get_by_role("link", name="Player 0").click()
    expect(opened.value.locator("h1")).to_contain_text("Player 0")

    page = page.context.browser.new_page()
    [refused] = show_elsewhere(page, f'<iframe src="{live_server.url}/leaderboard/"></iframe>')
    assert refused.url.startswith("chrome-error:")
    page.close()


def test_an_owner_shares_a_leagues_board_and_withdraws_it(new_device, show_elsewhere, ada, deal):
    league, bob = create_league(ada, "Third floor"), make_player("bob")
    join(bob, league.invite_code)
    finish(bob, deal, 40)
    owner, reader = new_device(ada), new_device()
    owner.goto(f"/leagues/{league.pk}/members/")
    owner.get_by_text("Show this board on another site").click()
    owner.get_by_role("button", name="Make a read-only link").click()
    snippet, as_json = (owner.locator("#sharing pre").nth(each).text_content() for each in (0, 1))
    read = "async (url) => (await fetch(url)).json()"

    [frame] = show_elsewhere(reader, snippet)
    expect(frame.locator("tbody")).to_contain_text("bob")
    assert reader.evaluate(read, as_json)["results"][0]["cleared"] == 40

    owner.get_by_role("button", name="Withdraw the link").click()
    expect(owner.get_by_text("The link no longer works.")).to_be_visible()
    [frame] = show_elsewhere(reader, snippet)
    expect(frame.locator("main")).to_have_text("This board is no longer shared.")
    assert reader.evaluate(read, as_json)["code"] == "not_found"
    assert not reader.context.cookies()

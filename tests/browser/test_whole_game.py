"""The one browser test that is not marked slow."""

from playwright.sync_api import expect

from games.models import Game
from tests.support.factories import PASSWORD, WIN


def test_a_whole_daily_game_by_tapping_ends_with_a_name_on_the_board(table):
    page = table.page
    expect(table.message).to_contain_text("Clear all but the aces.")
    table.play(WIN)
    expect(page.locator("#result")).to_contain_text("You won")
    expect(page.locator("#result")).to_contain_text("48 of 48 cleared")
    expect(page.locator("#countdown")).to_contain_text("Next daily deal in 11:5")
    page.get_by_role("link", name="Choose a name to join the board").tap()
    page.get_by_label("Name").fill("Zoë")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").tap()
    expect(page.locator("tr.me")).to_have_text("1 Zoë 1 Replay: 48", use_inner_text=True)
    assert Game.objects.get().moves.split() == WIN

"""The result fits a phone, and its marks arrive without moving anything."""

import pytest
from playwright.sync_api import expect

from leaderboards.services.leagues import create_league, join
from tests.support.factories import YESTERDAY, finish, finish_on, make_player, with_skill

pytestmark = pytest.mark.slow


def test_a_full_result_needs_no_scrolling_and_its_marks_fill_in_in_place(new_device, ada, deal):
    rivals = [make_player(f"a rival with a long name {number}") for number in range(4)]
    for name in ("Office", "Family", "Choir", "Club"):
        league = create_league(ada, name)
    for cards, rival in enumerate(rivals, start=45):
        join(rival, league.invite_code)
        finish(rival, deal, cards)
    finish_on(YESTERDAY, ada, 30)
    game = finish(ada, deal, 48)
    page = new_device(ada, reduced_motion="reduce")
    page.goto("/")
    result, share = page.locator("#result"), page.locator("#share")
    expect(result).to_contain_text("Checking the choices")
    expect(result).to_contain_text("1st, with 1 other")
    place = share.bounding_box()
    with_skill(game, 0, [(number, True) for number in range(8)])
    expect(result).to_contain_text("8 of 8 best moves")
    expect(page.locator("#headline")).to_have_text("A flawless win")
    assert "🟩" * 8 in page.locator("#share-text").input_value()
    assert share.bounding_box() == place
    assert result.evaluate("dialog => dialog.scrollHeight <= dialog.clientHeight")

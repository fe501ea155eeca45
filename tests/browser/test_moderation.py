import pytest
from playwright.sync_api import expect

from acesup_site.pages.about.models import SiteText
from acesup_site.staff.dashboard.tasks import count_days
from common.players.models import Player
from tests.browser.pages import check
from tests.support.factories import finish, make_player

pytestmark = pytest.mark.slow


def test_a_name_is_reported_from_the_board_reset_and_chosen_again(new_device, ada, deal):
    sam = make_player("sam")
    finish(sam, deal, 48)
    count_days()
    reporter = new_device(ada)
    reporter.goto("/leaderboard/")
    reporter.get_by_role("link", name="sam").first.tap()
    reporter.get_by_role("link", name="Report this player").tap()
    reporter.get_by_label("Anything to add?").fill("x" * 200)
    check(reporter)
    reporter.get_by_role("button", name="Send the report").dblclick()
    expect(reporter.get_by_text("will look at your report").first).to_be_visible()

    operator = new_device(Player.objects.create_superuser("operator"))
    operator.goto("/admin/")
    check(operator)
    operator.get_by_role("link", name="1 open report").tap()
    expect(operator.get_by_text("reported by 1")).to_be_visible()
    check(operator)
    operator.get_by_role("button", name="Reset the name").dblclick()
    expect(operator.get_by_role("button", name="Undo")).to_have_count(1)

    player = new_device(sam)
    player.goto("/leaderboard/")
    player.get_by_role("link", name="Choose a new name").tap()
    player.get_by_label("Name", exact=True).fill("Samuel")
    player.get_by_role("button", name="Rename").tap()
    expect(player.get_by_text("Your name is changed.")).to_be_visible()
    expect(player.get_by_text("Choose a new name")).to_have_count(0)


def test_the_operators_wide_table_does_not_widen_a_phones_screen(new_device):
    table = "|Responsibility" * 8 + "|\n" + "|-" * 8 + "|\n"
    SiteText.objects.create(about=table, privacy=table)
    page = new_device()
    for address in ("/about/", "/privacy/"):
        page.goto(address)
        expect(page.get_by_text("Responsibility")).to_have_count(8)
        assert page.evaluate("document.documentElement.scrollWidth") == 360

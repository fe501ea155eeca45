"""Bringing a friend, from the tap on Share to the friend's second device."""

import pytest
from playwright.sync_api import expect

from games.models import Game
from games.services.games import start_daily
from leaderboards.challenges.models import Challenge
from leaderboards.challenges.selectors import news_for
from leaderboards.challenges.services import share
from tests.browser.pages import check
from tests.browser.table import TablePage
from tests.support.factories import WIN, dealing, finish
from tests.support.jobs import analyse
from tests.support.processes import wait_for

pytestmark = pytest.mark.slow


def test_a_stranger_answers_a_link_takes_a_name_and_moves_to_another_browser(new_device, ada, deal):
    start_daily(ada, deal, WIN[:-1])
    sender = TablePage(new_device(ada, permissions=["clipboard-read", "clipboard-write"])).open()
    sender.play(WIN[-1:])
    sender.page.get_by_role("button", name="Share").tap()
    expect(sender.page.locator("#share-status")).to_contain_text("Copied")
    link = sender.page.evaluate("navigator.clipboard.readText()").splitlines()[-1]
    wait_for(Challenge.objects.exists)

    table = TablePage(new_device()).open(link)
    phone = table.page
    expect(phone.locator("#welcome")).to_contain_text("ada cleared 48. Can you match it?")
    table.play(dealing(2))
    phone.get_by_role("button", name="End game").tap()
    phone.wait_for_timeout(600)
    phone.locator("#confirm-end").tap()
    expect(phone.get_by_text("You ended your game early")).to_be_visible()
    analyse()
    expect(phone.locator("#scores .marks").last).to_contain_text("best move")
    check(phone)
    phone.get_by_label("Name").fill("Kim")
    phone.get_by_role("button", name="Join the leaderboard").tap()
    expect(phone.get_by_role("heading", name="ada wins by")).to_be_visible()

    phone.goto("/account/")
    phone.get_by_role("button", name="Play on another device").tap()
    laptop = new_device()
    laptop.goto("/account/link/")
    laptop.get_by_label("Code").fill(phone.locator("#device-code").inner_text())
    laptop.get_by_role("button", name="Sign in").tap()
    expect(laptop.locator("#result")).to_contain_text("2nd of 2")
    expect(laptop.locator("#result")).to_contain_text("This device now plays as Kim.")

    sender.open()
    sender.page.get_by_role("link", name="Kim answered").tap()
    expect(sender.page.get_by_role("heading", name="You win by")).to_be_visible()
    expect(sender.page.get_by_role("heading", name="in round 2")).to_be_visible()
    check(sender.page)
    sender.page.goto("/friends/")
    check(sender.page)


def test_a_challenge_follows_a_game_that_is_finished_on_the_front_page(new_device, ada, deal):
    challenge, _is_new = share(finish(ada, deal, 20))
    table = TablePage(new_device()).open(challenge.url)
    table.play(WIN[:3])
    wait_for(lambda: Game.objects.count() == 2)
    table.open("/")
    table.play(WIN[3:])
    expect(table.page.get_by_role("heading", name="You win by 28")).to_be_visible()
    assert [each.theirs for each in news_for(ada)] == [48]
    assert table.page.evaluate("localStorage.getItem('acesup:challenge')") is None


def test_sharing_with_no_connection_says_that_the_link_waits(new_device, ada, deal):
    finish(ada, deal, 20)
    page = TablePage(new_device(ada)).open().page
    expect(page.locator("#share")).to_be_visible()
    page.route("**/challenge/", lambda route: route.abort())
    page.wait_for_timeout(600)
    page.locator("#share").tap()
    expect(page.locator("#share-status")).to_contain_text("does not work yet")


def test_withdrawing_asks_first_and_an_old_tab_then_shares_a_new_link(new_device, ada, deal):
    old, _is_new = share(finish(ada, deal, 20))
    page = TablePage(new_device(ada, permissions=["clipboard-read", "clipboard-write"])).open().page
    expect(page.locator("#share-text")).to_contain_text(old.url)
    other = page.context.new_page()
    other.goto("/friends/")
    other.locator("summary", has_text="Withdraw").tap()
    check(other)
    assert page.request.get(old.url).ok
    other.get_by_role("button", name="Withdraw").tap()
    expect(other.get_by_text("The link no longer works.")).to_be_visible()

    page.bring_to_front()
    page.locator("#share").tap()
    expect(page.locator("#share-text")).not_to_contain_text(old.url)
    live = wait_for(Challenge.objects.filter(is_withdrawn=False).first)
    wait_for(lambda: page.evaluate("navigator.clipboard.readText()").endswith(live.url))

"""An evening in a room, from the host's first tap to the league that it ends in."""

import re
from datetime import timedelta

import pytest
from django.db.models import F
from playwright.sync_api import expect

from common.players.models import Player
from games.models import Deal
from leaderboards.models import League
from leaderboards.rooms.models import MOST_PLAYERS, Room
from tests.browser.layout import overlap
from tests.browser.pages import check
from tests.browser.table import TablePage
from tests.support.factories import clearing
from tests.support.jobs import analyse
from tests.support.rooms import deal_now, finish_in, make_room, stock_deals

pytestmark = pytest.mark.slow

SMALL_PHONE = {"width": 320, "height": 568}
PROJECTOR = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False, "has_touch": False}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def heading(page):
    return page.get_by_role("heading", level=1)


def give_name(page, name, button="Join the room"):
    page.get_by_label("Name").fill(name)
    press(page, button)


def table_of(page):
    page.wait_for_selector("body[data-saved]")
    table = TablePage(page)
    table.by_keyboard = True
    return table


def count_of(page, name):
    return page.locator("#race li", has_text=name).locator("b")


def end_game(page):
    page.locator("#show-end").click()
    page.wait_for_timeout(600)
    page.locator("#confirm-end").click()


def standings(page):
    """Each row's name, cards and wins."""
    rows = page.locator(".standings tbody tr").all()
    cells = [row.locator("bdi, td").all_inner_texts() for row in rows]
    return [(name, cards, wins) for _rank, name, cards, _time, wins in cells]


def test_three_friends_play_two_deals_and_keep_the_group(new_device):
    stock_deals()
    ann, ben, cat = new_device(), new_device(viewport=SMALL_PHONE), new_device()
    ann.goto("/friends/")
    ann.get_by_role("link", name="Start a room").click()
    give_name(ann, "Ann", "Start a room")
    link, code = ann.locator("#link").inner_text(), Room.objects.get().code
    ben.goto(link)
    check(ben)
    give_name(ben, "Ben")
    expect(ben.get_by_text("Waiting for Ann to start")).to_be_visible()
    expect(ann.locator("#room-news")).to_contain_text("Ben joined.")
    expect(ann.locator(".present")).to_contain_text("Ben")
    ann.get_by_role("button", name="10", exact=True).press("Enter")
    expect(ben.get_by_text("Time limit: 10:00")).to_be_visible()
    expect(ann.get_by_role("button", name="10", pressed=True)).to_be_focused()
    check(ann)

    press(ann, "Start")
    expect(heading(ben)).to_have_text("Get ready")
    anns, bens = table_of(ann), table_of(ben)
    expect(ben.locator("#clock")).to_have_text(re.compile(r"9:\d\d"))
    anns.play(clearing(3))
    expect(count_of(ben, "Ann")).to_have_text("3")
    expect(ben.locator("#place")).to_have_text("#2 of 2")
    expect(ben.locator("#room-news")).to_be_empty()

    # A reload and a lost connection both come back to the same game.
    bens.play(clearing(1))
    ben.reload()
    table_of(ben).shows(clearing(1))
    ben.context.set_offline(True)
    expect(ben.locator("#unsaved")).to_contain_text("No connection")
    anns.play(clearing(5)[len(clearing(3)) :])
    ben.context.set_offline(False)
    expect(count_of(ben, "Ann")).to_have_text("5")
    check(ben)

    # The latecomer types the code, and watches the race.
    cat.goto("/rooms/")
    cat.get_by_label("Room code").fill(f"{code[:3]} {code[3:]}".lower())
    press(cat, "Join")
    give_name(cat, "Cat")
    expect(heading(cat)).to_have_text("You play from the next deal")
    end_game(ann)
    expect(heading(ann)).to_have_text("You cleared 5")
    expect(ben.locator("#room-news")).to_contain_text("Ann finished with 5.")
    bens.play(clearing(3)[len(clearing(1)) :])
    expect(count_of(cat, "Ben")).to_have_text("3")
    check(cat)
    end_game(ben)

    expect(heading(ann)).to_have_text("You win!")
    expect(heading(ben)).to_have_text("Ann wins")
    assert standings(ben) == [("Ann", "5", "1"), ("Ben", "3", "0"), ("Cat", "–", "0")]
    expect(ben.locator("#own-game h2")).to_contain_text("Your games parted in round 1")
    analyse()
    expect(ben.locator("#own-game")).not_to_contain_text("Checking")
    check(ben)

    # The host leaves, and the player who joined next starts the second deal.
    press(ann, "Leave the room")
    press(ben, "Next deal")
    table_of(ben)
    table_of(cat).play(clearing(1))
    expect(count_of(ben, "Cat")).to_have_text("1")
    end_game(cat)
    end_game(ben)
    expect(heading(cat)).to_have_text("You win!")
    assert standings(cat) == [("Cat", "1", "1"), ("Ben", "0", "0")]

    press(ben, "Keep this group")
    press(cat, "Join the league")
    expect(cat.get_by_role("link", name="Ben and friends")).to_be_visible()
    members = League.objects.get().memberships.values_list("player__username", flat=True)
    assert sorted(members) == ["Ben", "Cat"]

    # A player who is reading their review is brought back for the next deal.
    with cat.expect_response(f"**/api/v1/rooms/{code}/"):
        cat.get_by_role("link", name="Review").click()
    expect(heading(cat)).to_have_text("Your review")
    press(ben, "Next deal")
    expect(heading(cat)).to_have_text("Deal 3")


def test_a_rivals_count_waits_for_no_draw_and_no_pause(new_device, ada):
    bob = Player.objects.create(username="Bob")
    code = make_room(ada, bob)
    deal_now(code, ada)
    mover, watcher = new_device(bob), new_device(ada)
    mover.clock.install()
    for page in (mover, watcher):
        page.goto(f"/rooms/{code}/")
    table = table_of(mover)
    table.play(clearing(1))
    expect(count_of(watcher, "Bob")).to_have_text("1")
    table.stored()
    mover.clock.pause_at(mover.evaluate("Date.now()") / 1000 + 2)
    [discard] = clearing(2)[len(clearing(1)) :]
    table.play([discard])
    mover.clock.run_for(500)
    expect(count_of(watcher, "Bob")).to_have_text("2")


def test_a_full_room_fits_a_small_phone_and_a_projector_until_time_runs_out(new_device, ada):
    names = (f"Player number {each}" for each in range(MOST_PLAYERS - 1))
    others = [Player.objects.create(username=name) for name in names]
    code = make_room(ada, *others)
    screen, phone = new_device(**PROJECTOR), new_device(ada, viewport=SMALL_PHONE)
    screen.goto(f"/rooms/{code}/screen/")
    expect(screen.get_by_role("heading", name="40 players")).to_be_visible()
    deal_now(code, ada)
    for cards, player in enumerate(others[:5], 20):
        finish_in(code, player, cards)
    phone.goto(f"/rooms/{code}/")
    table_of(phone)
    expect(phone.locator("#place")).to_have_text("#6 of 40")
    for part in ("#race li:first-child", "#race .me", "#clock", "#tableau", "#stock", "#show-end"):
        expect(phone.locator(part)).to_be_in_viewport(ratio=0.99)
    assert not overlap(*(phone.locator(each).bounding_box() for each in ("#race", "#tableau")))
    check(phone)
    expect(count_of(screen, "number 4").first).to_have_text("24")
    expect(screen.locator("#race li").last).to_be_in_viewport()
    expect(screen.locator(".room-code")).to_be_in_viewport()
    check(screen)

    earlier = F("settles_at") - timedelta(seconds=299)
    Deal.objects.filter(pk=Room.objects.get().deal_id).update(closes_at=earlier, settles_at=earlier)
    for page in (phone, screen):
        expect(heading(page)).to_have_text("Player number 4 wins")

    removed = new_device(others[0])
    removed.goto(f"/rooms/{code}/")
    phone.get_by_label("Remove for good").select_option(label="Player number 0")
    press(phone, "Remove")
    expect(removed.get_by_role("alert")).to_contain_text("removed")
    expect(screen.locator(".standings tbody tr")).to_have_count(MOST_PLAYERS - 1)

"""No move is lost to a bad network, to another tab or at midnight."""

import json
import re

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.models import Deal, Game
from games.services.games import start_daily
from tests.browser.table import TablePage
from tests.support.factories import TODAY, TOMORROW, WIN, at, dealing, finish, make_deal
from tests.support.processes import wait_for

pytestmark = pytest.mark.slow

ROUND = dealing(4)[len(dealing(3)) : -1]


def lose(page, pattern, *, after_the_server, times=None):
    def drop(route):
        if after_the_server:
            route.fetch()
        route.abort()

    page.route(pattern, drop, times=times)


@pytest.mark.parametrize("after_the_server", [False, True], ids=["request", "response"])
@pytest.mark.parametrize("pattern", ["**/guests/", "**/games/", "**/moves/"])
def test_a_dropped_message_is_sent_again(table, pattern, after_the_server):
    lose(table.page, pattern, after_the_server=after_the_server, times=1)
    table.play(dealing(2))
    table.shows(dealing(2))
    assert table.stored() == [dealing(2)]
    assert Game.objects.get().kind == "first"


def stop_the_clock(table):
    """From now on the page's timers run only when the test says so, and no pause ends."""
    table.by_keyboard = True
    table.page.clock.pause_at(table.page.evaluate("Date.now()") / 1000 + 2)


def in_a_round(page, player):
    """A table with its clock stopped, on which a round's moves have just been made."""
    start_daily(player, Deal.objects.get(), dealing(3))
    page.clock.install()
    stop_the_clock(table := TablePage(page).open())
    table.play(ROUND)
    page.clock.run_for(100)
    table.shows(dealing(4)[:-1])
    return table


def wait_until_stored(moves):
    wait_for(lambda: Game.objects.get().moves.split() == moves, 20)


@pytest.mark.parametrize("what_follows", ["a draw", "a pause"])
def test_a_rounds_moves_wait_quietly_and_are_saved_together(new_device, ada, what_follows):
    table, revision = in_a_round(new_device(ada), ada), Game.objects.get().revision
    table.page.clock.run_for(4000)
    expect(table.page.locator("#unsaved")).to_be_empty()
    assert Game.objects.get().moves.split() == dealing(3)
    if what_follows == "a draw":
        table.ask_for_deal()
    table.page.clock.run_for(10 if what_follows == "a draw" else 1500)
    wait_until_stored(dealing(4) if what_follows == "a draw" else dealing(4)[:-1])
    assert Game.objects.get().revision == revision + 1


@pytest.mark.parametrize("way", ["closes", "goes elsewhere"])
def test_moves_that_wait_are_saved_when_their_tab_leaves(new_device, ada, way):
    page = in_a_round(new_device(ada), ada).page
    assert Game.objects.get().moves.split() == dealing(3)
    page.close() if way == "closes" else page.goto("about:blank")
    wait_until_stored(dealing(4)[:-1])


def test_an_undo_during_a_slow_save_is_saved_when_its_tab_leaves(new_device, ada):
    page = in_a_round(new_device(ada), ada).page
    page.evaluate("""() => {
        const send = fetch;
        window.fetch = (...request) => send(...request).then(() => new Promise(() => {}));
    }""")
    page.clock.run_for(5000)
    wait_until_stored(dealing(4)[:-1])
    page.keyboard.press("u")
    page.goto("about:blank")
    wait_until_stored(dealing(4)[:-2])


def test_no_move_waits_when_the_deadline_is_near(new_device, ada):
    page = in_a_round(new_device(ada), ada).page
    deadline = Deal.objects.get().settles_at
    page.clock.fast_forward(int((deadline - timezone.now()).total_seconds() - 60) * 1000)
    wait_until_stored(dealing(4)[:-1])
    expect(page.locator("body")).to_have_attribute("data-saved", "true")
    page.keyboard.press("u")
    page.clock.run_for(500)
    wait_until_stored(dealing(4)[:-2])


def test_a_move_that_was_stored_unacknowledged_and_then_undone_is_undone_on_the_server(table):
    table.play(dealing(3))
    table.stored()
    lose(table.page, "**/moves/", after_the_server=True)
    table.play(ROUND[:1])
    expect(table.page.locator("#unsaved")).to_contain_text("No connection")
    assert Game.objects.get().moves.split() == [*dealing(3), ROUND[0]]
    table.page.locator("#undo").tap()
    table.page.unroute_all(behavior="wait")
    assert table.stored() == [dealing(3)]


def test_offline_moves_are_drawn_at_once_and_saved_on_return(table):
    table.play(dealing(3))
    table.page.context.set_offline(True)
    table.play(ROUND)
    table.ask_for_deal()
    table.shows(dealing(4)[:-1])
    expect(table.page.locator("#unsaved")).to_contain_text("No connection")
    table.page.context.set_offline(False)
    table.shows(dealing(4))
    assert table.stored() == [dealing(4)]
    expect(table.page.locator("#unsaved")).to_be_empty()


def test_going_offline_and_reloading_does_not_erase_a_bad_move(table):
    table.play(dealing(3))
    table.page.route("**/api/**", lambda route: route.abort())
    table.ask_for_deal()
    table.open()
    expect(table.stock).to_have_attribute("aria-busy", "true")
    table.page.unroute("**/api/**")
    assert table.stored() == [[*dealing(3), "d"]]
    table.page.evaluate("localStorage.clear()")
    table.open().shows([*dealing(3), "d"])


def test_a_reload_restores_moves_that_were_not_yet_saved(table):
    table.page.route("**/api/**", lambda route: route.abort())
    table.play(dealing(1)[:-1])
    table.open().shows(dealing(1)[:-1])
    table.page.unroute("**/api/**")
    assert table.stored() == [dealing(1)[:-1]]


def test_a_second_tab_follows_the_first(table):
    other = TablePage(table.page.context.new_page()).open()
    table.play(dealing(2))
    other.shows(dealing(2))
    other.play(dealing(3)[len(dealing(2)) :])
    table.shows(dealing(3))
    assert other.stored() == [dealing(3)]


def before_the_last_round(new_device, player):
    """Two tabs on a game whose round opens with many discards."""
    start_daily(player, Deal.objects.get(), dealing(12))
    first = TablePage(new_device(player)).open()
    return first, TablePage(first.page.context.new_page()).open()


@pytest.mark.parametrize("after_the_server", [False, True], ids=["request", "response"])
def test_a_late_retry_does_not_replace_what_another_tab_saved(new_device, ada, after_the_server):
    cut_off, other = before_the_last_round(new_device, ada)
    one, three = (WIN[: len(dealing(12)) + count] for count in (1, 3))
    lose(cut_off.page, "**/api/**", after_the_server=after_the_server)
    cut_off.play(one[-1:])
    cut_off.look_away()
    expect(cut_off.page.locator("#unsaved")).to_contain_text("No connection")
    other.shows(one)
    other.play(three[-2:])
    assert other.stored() == [three]
    cut_off.page.unroute_all(behavior="wait")
    cut_off.page.evaluate("dispatchEvent(new Event('online'))")
    cut_off.shows(three)
    assert cut_off.stored() == [three]


def test_a_closed_tabs_moves_and_deal_are_taken_up_by_the_other(table):
    table.play(dealing(3))
    other = TablePage(table.page.context.new_page()).open()
    table.page.context.set_offline(True)
    table.play(ROUND)
    table.ask_for_deal()
    table.page.close()
    other.page.context.set_offline(False)
    other.shows(dealing(4))
    other.play(dealing(5)[len(dealing(4)) :])
    assert other.stored() == [dealing(5)]


def test_moves_that_release_1_0_left_unsaved_are_taken_up(table):
    table.play(dealing(3))
    key = f'acesup:unsaved:[null,"/api/v1/deals/{TODAY}/games/",{{}}]'
    left = json.dumps({"id": str(Game.objects.get().id), "moves": dealing(4), "finish": False})
    table.page.evaluate("([key, left]) => localStorage.setItem(key, left)", [key, left])
    table.open().shows(dealing(4))
    assert table.stored() == [dealing(4)]


@pytest.mark.parametrize("answer", ["Undo", "Finish"])
def test_a_wrong_last_move_is_stored_and_waits_for_undo_or_finish(new_device, ada, deal, answer):
    start_daily(ada, deal, WIN[:-2])
    table = TablePage(new_device(ada)).open()
    table.play(["m13"])
    assert table.stored() == [[*WIN[:-2], "m13"]]
    expect(table.open().message).to_contain_text("Undo to try another way, or finish with 47")
    table.page.get_by_role("button", name=answer).tap()
    table.play(WIN[-2:] if answer == "Undo" else [])
    expect(table.page.locator("#result h2")).to_contain_text(
        "You won" if answer == "Undo" else "One card short"
    )


def test_a_second_tab_drops_its_result_for_a_retry_and_can_show_it_again(new_device, ada, deal):
    finish(ada, deal, 9)
    table = TablePage(new_device(ada)).open()
    other = TablePage(table.page.context.new_page()).open()
    expect(other.page.locator("#result")).to_be_visible()
    table.page.locator("#again").tap()
    table.by_keyboard = True
    table.play(dealing(1))
    expect(other.page.locator("#result")).to_be_hidden()
    other.open().page.get_by_role("button", name="Result that counts").tap()
    expect(other.page.locator("#result")).to_contain_text("The game that counts")
    expect(other.page.locator(".final b")).to_have_text("9")
    expect(other.page.locator("#share")).to_be_visible()
    other.page.get_by_role("button", name="Back to the table").tap()
    other.shows(dealing(1))


def test_a_game_that_the_deadline_ended_says_so(new_device, ada, clock):
    page = new_device(ada)
    page.clock.install()
    table = TablePage(page).open()
    table.play(dealing(1))
    clock.move_to(at(TOMORROW, "00:31"))
    page.clock.fast_forward("13:00:00")
    expect(table.message).to_contain_text("Time ran out")


def test_a_device_that_fell_behind_takes_the_stored_game(new_device, ada):
    phone, tablet = (TablePage(new_device(ada)).open() for _ in range(2))
    phone.play(dealing(3))
    tablet.ask_for_deal()
    tablet.shows(dealing(3))
    expect(tablet.message).to_contain_text("another window")
    tablet.play([*ROUND, "d"])
    phone.ask_for_deal()
    phone.shows(dealing(4))
    assert phone.stored() == [dealing(4)]


def test_rapid_moves_during_animations_all_land(table):
    table.by_keyboard = True
    last_deal = len(dealing(12))
    table.play(WIN[:last_deal])
    rush = """(moves) => {
        const piles = document.querySelectorAll(".pile");
        for (const [, source, target = source] of moves) {
            piles[source - 1].click();
            if (document.querySelector(".lifted")) piles[target - 1].click();
        }
        return document.getAnimations().length;
    }"""
    assert table.page.evaluate(rush, WIN[last_deal:]) > 0
    assert table.stored() == [WIN]
    expect(table.page.locator("#tableau .card")).to_have_count(4)


def test_a_tab_left_open_past_midnight_says_so_and_spares_todays_first_try(new_device, ada, clock):
    make_deal(TOMORROW)
    page = new_device(ada)
    page.clock.install()
    table = TablePage(page).open()
    expect(page.locator("#closed")).to_be_hidden()
    clock.move_to(at(TOMORROW, "08:00"))
    page.clock.fast_forward("20:00:00")
    expect(page.locator("#closed")).to_contain_text("This day is closed.")
    table.play(dealing(1))
    assert list(Game.objects.values_list("kind", "deal__date")) == [("practice", TODAY)]
    page.locator("#closed a").tap()
    expect(page.locator("#kind")).to_have_text("Ranked")


def test_a_game_begun_before_midnight_can_be_finished_after_it(new_device, clock):
    clock.move_to(at(TODAY, "23:59"))
    page = new_device()
    page.clock.install()
    table = TablePage(page).open()
    table.by_keyboard = True
    table.play(dealing(1))
    clock.move_to(at(TOMORROW, "00:01"))
    page.clock.fast_forward("02:00")
    expect(page.locator("#closed")).to_contain_text("and your game counts")
    table.play(WIN[len(dealing(1)) :])
    expect(page.locator("#result")).to_contain_text("Would rank")


def test_being_signed_out_elsewhere_is_said_plainly(new_device, ada):
    table = TablePage(new_device(ada)).open()
    table.play(dealing(1))
    table.page.context.clear_cookies(name=re.compile("^sessionid"))
    table.ask_for_deal()
    expect(table.page.locator("#unsaved")).to_contain_text("you were signed out")


def test_a_first_move_that_arrives_after_midnight_says_why_it_is_practice(new_device, ada, clock):
    clock.move_to(at(TODAY, "23:58"))
    table = TablePage(new_device(ada)).open()
    table.page.context.set_offline(True)
    table.ask_for_deal()
    expect(table.page.locator("#unsaved")).to_contain_text("No connection. Your game is kept")
    clock.move_to(at(TOMORROW, "00:01"))
    table.page.context.set_offline(False)
    expect(table.page.locator("#closed")).to_contain_text("reached the site after the day had")
    assert (table.stored(), Game.objects.get().kind) == ([["d"]], "practice")


def test_where_a_browser_cannot_shuffle_the_server_deals_practice(new_device):
    page = new_device()
    # This is what a browser lacks over plain HTTP.
    page.add_init_script("delete Crypto.prototype.subtle; delete Navigator.prototype.locks;")
    table = TablePage(page).open("/practice/standard/7/")
    table.play(["d"])
    assert table.stored() == [["d"]]
    page.context.set_offline(True)
    table.ask_for_deal()
    expect(page.locator("#unsaved")).to_contain_text("new cards have to wait")
    expect(page.locator("#unsaved a")).to_have_count(0)

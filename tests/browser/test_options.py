"""Automatic discards, sound and vibration."""

import re

import pytest
from playwright.sync_api import expect

from games.engine import STANDARD, Position, deck_of_number
from games.services.games import start_daily, start_numbered
from games.solver.blind import autoplay
from tests.browser.table import TablePage
from tests.support.factories import clearing, dealing, position_after
from tests.support.jobs import analyse

pytestmark = pytest.mark.slow

LISTEN = """
window.heard = { notes: 0, pulses: 0 };
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { heard.notes++; start.call(this, when); };
navigator.vibrate = () => heard.pulses++;
"""


def choose(table, option):
    table.page.locator("#show-options").tap()
    table.page.get_by_label(option).check()
    table.page.keyboard.press("Escape")


def run_timers(table):
    """Fire every timer of the next seconds, in all tabs, so that any planned discard is made."""
    table.page.clock.run_for(3000)


def after_all_discards(moves):
    while discards := [each for each in position_after(moves).legal_moves() if each.kind == "x"]:
        moves = [*moves, str(discards[0])]
    return moves


def test_discards_are_taken_as_ordinary_moves_once_the_player_begins(table):
    choose(table, "Take discards for me")
    table.page.clock.install()
    table.open()
    run_timers(table)
    table.shows([])
    assert table.stored() == []
    table.play(clearing(1))
    moves = after_all_discards(clearing(1))
    table.shows(moves)
    for _ in range(3):
        table.press("d")
        moves = after_all_discards([*moves, "d"])
        table.shows(moves)
    assert len(moves) > 6
    assert table.stored() == [moves]


def test_undo_leaves_the_round_to_the_player_even_with_a_second_tab(table):
    choose(table, "Take discards for me")
    table.page.clock.install()
    other = TablePage(table.page.context.new_page()).open()
    table.play(clearing(1))
    moves = after_all_discards(clearing(1))
    other.shows(moves)
    table.page.locator("#undo").tap()
    other.shows(moves[:-1])
    run_timers(table)
    table.shows(moves[:-1])
    other.shows(moves[:-1])
    assert table.stored() == [moves[:-1]]
    table.play(["d"])
    other.shows(after_all_discards([*moves[:-1], "d"]))


def test_following_the_hints_wins_where_a_card_must_be_held(new_device, ada):
    line = [str(move) for move in autoplay(Position.opening(deck_of_number(1090804), STANDARD))]
    draws = [index for index, move in enumerate(line) if move == "d"]
    start_numbered(ada, 1090804, "standard", line[: draws[10]])
    table = TablePage(new_device(ada)).open("/practice/standard/1090804/")
    page, table.by_keyboard = table.page, True
    choose(table, "Take discards for me")
    page.clock.install()
    table.play(["d"])
    run_timers(table)
    expect(table.message).to_contain_text("Holding a high card can pay now")
    table.press("d")
    expect(table.message).to_contain_text("You choose the discards in this round")
    assert table.stored() == [line[: draws[10] + 1]]
    hints = []
    while page.inner_text("#cleared b") != "48":
        with page.expect_response("**/hint/"):
            table.press("h")
        analyse()
        expect(table.message).to_contain_text("Hint:")
        hints.append(hint := table.message.inner_text())
        if "draw" in hint:
            table.press("d")
        else:
            pile = int(page.locator(".card.marked").get_attribute("data-pile")) + 1
            gap = re.search(r"pile (\d)", hint)
            table.play([f"m{pile}{gap[1]}" if gap else f"x{pile}"])
        run_timers(table)
        table.stored()
    assert any("hold back" in hint for hint in hints)


def test_the_reminder_gives_no_warning_before_the_last_draw(new_device, ada, deal):
    start_daily(ada, deal, dealing(10))
    table = TablePage(new_device(ada)).open()
    table.by_keyboard = True
    table.press("d")
    expect(table.message).to_contain_text("can still go")
    table.press("d")
    expect(table.message).to_contain_text("each discard is your choice")
    table.press("d")
    assert table.stored() == [[*dealing(10), "d", "d"]]


def test_the_discard_pile_shows_the_last_card_cleared(table):
    moves = clearing(5)
    card = str(position_after(moves[:-1]).piles[int(moves[-1][1]) - 1][-1])
    table.play(moves)
    top = table.page.locator("#discards .card").last
    expect(top).to_have_attribute("data-suit", card[1])
    expect(top).to_have_attribute("data-rank", card[0].replace("T", "10"))


@pytest.mark.parametrize(("motion", "pulses"), [("no-preference", 2), ("reduce", 0)])
def test_sound_waits_to_be_chosen_and_vibration_follows_reduced_motion(new_device, motion, pulses):
    page = new_device(reduced_motion=motion)
    page.add_init_script(LISTEN)
    table = TablePage(page).open()
    table.play(clearing(1))
    assert page.evaluate("heard.notes") == 0
    choose(table, "Sound")
    page.locator("#undo").tap()
    assert page.evaluate("heard") == {"notes": 2, "pulses": pulses}


def test_tabs_share_their_options_and_overwrite_none(table):
    other = TablePage(table.page.context.new_page()).open()
    choose(table, "Four-colour")
    choose(other, "Sound")
    expect(other.page.locator("body")).to_contain_class("four-colours")
    for page in (table.page, other.page, table.open().page):
        for option in ("Four-colour", "Sound"):
            expect(page.get_by_label(option)).to_be_checked()


def test_the_end_dialog_follows_the_discards_and_a_reload_does_not_stop_them(new_device, ada, deal):
    moves = next(
        log for log in map(dealing, range(1, 12)) if len(after_all_discards(log)) > len(log) + 1
    )
    before, after = (position_after(log).cleared for log in (moves, after_all_discards(moves)))
    start_daily(ada, deal, moves)
    table = TablePage(new_device(ada)).open()
    page = table.page
    choose(table, "Take discards for me")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    table.open()
    page.locator("#show-end").dispatch_event("click")
    expect(page.locator("#end-detail")).to_contain_text(f"will be {before},")
    run_timers(table)
    expect(page.locator("#end-detail")).to_contain_text(f"will be {after},")
    page.clock.resume()

    page.keyboard.press("Escape")
    page.locator("#undo").tap()
    undone = after_all_discards(moves)[:-1]
    assert table.stored() == [undone]
    table.open()
    run_timers(table)
    table.shows(undone)

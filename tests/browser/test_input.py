"""Accidental taps, other keyboard layouts, and the messages that the table shows."""

import pytest
from playwright.sync_api import expect

from games.models import Deal, Game
from games.services.games import start_daily
from tests.browser.table import BETWEEN_DEALS, TablePage
from tests.support.factories import CASES, dealing, finish

pytestmark = pytest.mark.slow


@pytest.fixture
def king_can_go(deal):
    """The second pile's king can be discarded at once."""
    Deal.objects.update(deck=CASES["an ace removes its king"]["deck"])


# After these moves the second pile is the only gap. 4♣ on the third pile can go or move.
ONE_GAP = ["x2", "d", "x2"]


@pytest.fixture
def one_gap(king_can_go, new_device, ada, deal):
    """A table with one gap, and the number of a pile whose top card can only move there."""
    start_daily(ada, Deal.objects.get(pk=deal.pk), ONE_GAP)
    return TablePage(new_device(ada)).open(), "4"


@pytest.mark.parametrize("by_keyboard", [False, True])
def test_one_tap_fills_the_only_gap_and_undo_empties_it(one_gap, by_keyboard):
    table, pile = one_gap
    table.by_keyboard = by_keyboard
    table.press(pile)
    expect(table.page.locator("#spoken")).to_contain_text("to pile 2. Showing")
    table.press("2")
    expect(table.message).to_contain_text("one tap moves a card")
    assert table.stored() == [[*ONE_GAP, f"m{pile}2"]]
    table.page.locator("#undo").tap()
    assert table.stored() == [ONE_GAP]


def test_no_card_moves_when_it_is_put_back_or_another_is_lifted(one_gap):
    table, pile = one_gap
    box, mouse = table.pile(pile).bounding_box(), table.page.mouse
    mouse.move(box["x"] + 30, box["y"] + 60)
    mouse.down()
    for sideways in (-80, 0):
        mouse.move(box["x"] + 30 + sideways, box["y"] + 60, steps=3)
    mouse.up()
    table.press("3")
    table.press(pile)
    expect(table.message).to_contain_text("Tap a gap to move")
    assert table.stored() == [ONE_GAP]


def test_two_quick_taps_on_deal_do_not_pass_the_reminder(king_can_go, table):
    table.double_tap(table.stock, apart=0.3)
    expect(table.message).to_contain_text("can still go")
    assert table.stored() == []


def test_two_quick_presses_of_d_do_not_pass_the_reminder(king_can_go, table):
    table.open("/?again").page.evaluate("""() => {
        for (const key of "dd")
            document.dispatchEvent(new KeyboardEvent("keydown", {key, code: "KeyD"}));
    }""")
    expect(table.message).to_contain_text("can still go")
    assert table.stored() == []
    table.page.wait_for_timeout(BETWEEN_DEALS)
    table.by_keyboard = True
    table.press("d")
    assert table.stored() == [["d"]]
    assert "again" not in table.page.url, "a reload would lose this game's result"


def test_a_picture_is_refused_before_it_is_sent(new_device):
    page = new_device()
    page.goto("/logs/")
    field = page.get_by_label("Or choose a file")
    field.set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": bytes(70_000)})
    assert "not a picture" in field.evaluate("field => field.validationMessage")
    page.get_by_label("Paste the moves").fill("d")
    assert field.evaluate("field => field.form.checkValidity() && !field.files.length")


def test_a_double_tap_on_try_again_does_not_reach_the_table(new_device, ada, deal):
    finish(ada, deal, 9)
    table = TablePage(new_device(ada, reduced_motion="reduce")).open()
    page = table.page
    expect(page.locator("#again")).to_be_visible()
    page.evaluate("""document.querySelector("main").addEventListener("pointerup", ({target}) => {
        (window.tapped ??= []).push(target.id);
    })""")
    table.double_tap(page.locator("#again"), apart=0.3)
    expect(page.locator("#kind")).to_have_text("Retry")
    assert page.evaluate("tapped") == ["again"]
    assert Game.objects.count() == 1


@pytest.mark.parametrize(
    ("second_pile", "undo"),
    [
        ({"key": "2", "code": "Digit2"}, {"key": "\u0433", "code": "KeyU"}),
        ({"key": "é", "code": "Digit2"}, {"key": "z", "code": "KeyW", "ctrlKey": True}),
        ({"key": "2", "code": "Numpad2"}, {"key": "Z", "code": "KeyZ", "ctrlKey": True}),
        ({"key": "2", "code": "Digit2"}, {"key": "я", "code": "KeyZ", "ctrlKey": True}),
        ({"key": "2", "code": "Digit2"}, {"key": "u", "code": "KeyF"}),
    ],
    ids=["Russian", "AZERTY", "Caps Lock", "Russian Ctrl-Z", "Dvorak"],
)
def test_shortcuts_work_on_other_layouts(king_can_go, table, second_pile, undo):
    for key, cleared in ((second_pile, "1"), (undo, "0")):
        table.page.dispatch_event("body", "keydown", key)
        expect(table.page.locator("#cleared b")).to_have_text(cleared)


@pytest.mark.parametrize("sideways", [0, 90], ids=["own pile", "next pile"])
def test_a_card_dragged_to_the_felt_below_the_piles_is_discarded(king_can_go, table, sideways):
    box, mouse = table.page.locator('.card[data-pile="1"]').bounding_box(), table.page.mouse
    mouse.move(box["x"] + 40, box["y"] + 50)
    mouse.down()
    mouse.move(box["x"] + 40 + sideways, box["y"] + 140, steps=4)
    mouse.up()
    assert table.stored() == [["x2"]]


def test_a_hint_names_the_card_that_it_holds_back_and_no_reminder_follows(table):
    page = table.page
    page.route("**/hint/", lambda route: route.fulfill(json={"moves": ["d"]}))
    table.open("/practice/standard/7/")
    while not page.locator(".card.marked").count():
        table.play(["d"])
    [dealt] = table.stored() or [[]]
    page.locator("#hint").tap()
    expect(table.message).to_contain_text("Hint: hold back")
    table.press("d")
    assert table.stored() == [[*dealt, "d"]]


def test_an_emptied_suit_keeps_its_sign(new_device, ada, deal):
    start_daily(ada, deal, dealing(12))
    page = TablePage(new_device(ada)).open().page
    page.locator("#show-unseen").tap()
    height = "row => parseFloat(getComputedStyle(row, '::before').height)"
    assert page.locator(".unseen").first.evaluate(height) > 10


@pytest.mark.parametrize("number", ["-1", "seven"])
def test_a_bad_deal_number_is_pointed_out(new_device, number):
    page = new_device()
    page.goto("/practice/")
    page.get_by_label("Deal number").fill(number)
    page.get_by_role("button", name="Play this deal").tap()
    expect(page.get_by_role("alert")).to_be_in_viewport()
    expect(page.get_by_label("Deal number")).to_have_value(number)
    expect(page.get_by_label("Deal number")).to_be_focused()


def test_rules_chosen_before_going_back_do_not_change_a_graded_deal(new_device):
    page = new_device()
    page.goto("/practice/")
    page.get_by_label("Deal number").fill("74,954")
    expect(page.get_by_label("Rules", exact=True)).to_be_hidden()
    page.get_by_text("Choose its rules").tap()
    page.get_by_label("Rules", exact=True).select_option("classic")
    page.get_by_role("button", name="Play this deal").tap()
    page.wait_for_url("**/practice/classic/74954/")
    page.go_back()
    page.get_by_role("link", name="Hard").tap()
    page.wait_for_url("**/practice/standard/*/")
    expect(page.locator("main")).to_contain_text("Hard")

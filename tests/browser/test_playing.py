import random
import re

import pytest
from playwright.sync_api import expect

from games.engine import RULE_SETS, Position, deck_of_seed, tokens
from games.models import Deal, Game
from games.services.records import set_voided
from tests.browser.table import TablePage
from tests.support.factories import (
    CASES,
    DECK,
    WIN,
    YESTERDAY,
    clearing,
    dealing,
    finish,
    finish_on,
)

pytestmark = pytest.mark.slow


def test_a_whole_game_by_keyboard_is_announced_and_keeps_the_focus(new_device):
    desktop = {"viewport": {"width": 1280, "height": 800}, "has_touch": False, "is_mobile": False}
    table = TablePage(new_device(**desktop)).open()
    page, table.by_keyboard = table.page, True
    expect(page.locator("#stock kbd")).to_be_visible()
    table.stock.focus()
    table.play(clearing(1))
    expect(page.locator("#spoken")).to_contain_text(re.compile(r"Discarded \w+ of \w+\. Showing"))
    table.play(WIN[len(clearing(1)) :])
    expect(page.locator("#result :focus")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(table.stock).to_be_focused()
    expect(table.pile(1)).to_have_accessible_name("Pile 1: ace of spades, on ace of clubs")


def use_deck(case):
    Deal.objects.update(deck=CASES[case]["deck"])
    return CASES[case]["moves"].split()


def test_a_gap_after_the_last_deal_does_not_end_the_game(table):
    moves = use_deck("a gap keeps the game alive after the last deal")
    table.by_keyboard = True
    table.open().play(moves)
    assert table.stored() == [moves]
    assert not Game.objects.get().is_over
    table.play(["m34", "x3"])
    expect(table.page.locator("#result")).to_contain_text("You won")


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (1280, 720)])
def test_thirteen_cards_fit_and_the_game_ends_with_no_moves(new_device, size):
    moves = use_deck("twelve deals and no move: nothing cleared")
    width, height = size
    page = new_device(viewport={"width": width, "height": height}, reduced_motion="reduce")
    table = TablePage(page).open()
    table.by_keyboard = True
    table.play(moves)
    assert page.evaluate("document.getAnimations().length") == 0
    expect(page.locator("#result")).to_contain_text("No moves left")
    expect(page.locator("#again")).to_have_text("Try again")
    cards = page.locator('[data-pile="3"]')
    boxes = [card.bounding_box() for card in cards.all()]
    font = cards.first.evaluate("card => parseFloat(getComputedStyle(card).fontSize)")
    assert len(boxes) == 13
    assert boxes[1]["y"] - boxes[0]["y"] >= font >= 16
    for box in [boxes[-1], table.stock.bounding_box(), page.locator("#cleared").bounding_box()]:
        assert box["y"] + box["height"] <= height
        assert box["x"] + box["width"] <= width
    assert page.evaluate("document.documentElement.scrollHeight") <= height


def test_a_double_tap_neither_discards_an_ace_nor_deals_twice(table):
    use_deck("an ace removes its king")
    page = table.open().page
    table.double_tap(table.pile(1))
    expect(table.message).to_contain_text("cannot go: aces stay to the end")
    table.play(["x2"])
    page.evaluate("localStorage.setItem('acesup:options', '{\"reminder\": false}')")
    assert table.stored() == [["x2"]]
    table.open()
    table.double_tap(table.stock)
    assert table.stored() == [["x2", "d"]]
    page.locator("#undo").tap(force=True)
    expect(table.message).to_have_text("A draw cannot be undone.")


def test_a_card_that_can_go_or_move_does_either_and_undo_brings_it_back(table):
    # After these, 4♣ lies on 2♥ with 5♣ showing, and the second pile is empty.
    before = [*use_deck("an ace removes its king"), "d", "x2"]
    table.open().play([*before, "m32"])
    assert table.stored() == [[*before, "m32"]]
    table.page.locator("#undo").tap()
    table.play(["x3"])
    assert table.stored() == [[*before, "x3"]]


def test_dragging_discards_and_moves_or_says_why_not(table):
    use_deck("an ace removes its king")
    page = table.open().page
    table.play(["d"])
    table.pile(1).drag_to(page.locator("#cleared"))
    table.pile(3).drag_to(table.pile(4))
    table.pile(2).drag_to(table.pile(1))
    expect(table.message).to_contain_text("cannot move: pile 1 is not empty")
    table.play(["x2", "x2"])
    table.pile(4).drag_to(table.pile(2))
    assert table.stored() == [["d", "x1", "x3", "x2", "x2", "m42"]]


def test_the_reminder_never_blocks_a_standard_deal_and_can_be_turned_off(table):
    use_deck("an ace removes its king")
    page = table.open().page
    table.press("d")
    expect(table.message).to_contain_text("can still go")
    table.press("d")
    page.locator("#show-options").tap()
    page.get_by_label("Remind me").uncheck()
    page.get_by_label("Four-colour").check()
    assert table.stored() == [["d"]]
    table.open().press("d")
    assert table.stored() == [["d", "d"]]
    colours = "cards => new Set(cards.map((card) => getComputedStyle(card).color)).size"
    assert page.locator(".card").evaluate_all(colours) == 4


def test_ending_asks_first_and_a_retry_follows(table):
    page = table.page
    table.play(dealing(2))
    page.locator("#show-unseen").tap()
    unseen = page.locator(".unseen span:not(:empty)")
    expect(unseen).to_have_count(len(DECK[12:]))
    page.keyboard.press("Escape")
    for answer in ("Keep playing", "End game"):
        assert not Game.objects.get().is_over
        page.locator("#show-end").tap()
        page.locator("#end").get_by_role("button", name=answer).tap()
    page.locator("#again").tap()
    expect(page.locator("#kind")).to_have_text("Retry")
    table.play(dealing(1))
    assert table.stored() == [dealing(2), dealing(1)]


@pytest.mark.parametrize("has_clipboard", [True, False])
def test_sharing_claims_only_what_happened(new_device, ada, deal, has_clipboard):
    finish(ada, deal, 9)
    page = new_device(ada, permissions=["clipboard-read", "clipboard-write"])
    if not has_clipboard:
        page.add_init_script("delete Navigator.prototype.clipboard")
    page.goto("/")
    page.locator("#share").tap()
    if has_clipboard:
        expect(page.locator("#share-status")).to_contain_text("Copied")
        assert "9/48" in page.evaluate("navigator.clipboard.readText()")
    else:
        expect(page.locator("#share-status")).to_have_text("Select this text and copy it:")
        expect(page.locator("#share-text")).to_be_focused()


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_browsers_rules_agree_with_the_engine(table, rules):
    chance, cases, expected = random.Random(rules), [], []
    switches = table.open(f"/practice/{rules}/1/").page.evaluate(
        "JSON.parse(document.getElementById('setup').textContent).switches"
    )
    for number in range(25):
        deck = deck_of_seed(f"mirror-{number}")
        position, log = Position.opening(deck, RULE_SETS[rules]), []
        while True:
            legal = position.legal_moves()
            cases.append([switches, " ".join(tokens(deck)), " ".join(tokens(log))])
            piles = "|".join(",".join(tokens(pile)) for pile in position.piles)
            expected.append(f"{piles} {position.cleared} {','.join(tokens(legal))}")
            if not legal:
                break
            log.append(legal[0] if chance.random() < 0.7 else chance.choice(legal))
            position = position.play(log[-1])
    mirrored = """async (cases) => {
        const { replay, legalMoves } = await import("/static/games/js/cards/rules.js");
        return cases.map(([rules, deck, log]) => {
            const position = replay(rules, deck.split(" "), log.split(" ").filter(Boolean));
            return `${position.piles.join("|")} ${position.cleared} ${legalMoves(position)}`;
        });
    }"""
    assert table.page.evaluate(mirrored, cases) == expected


def test_the_table_says_that_a_game_was_voided(new_device, ada, deal):
    set_voided(finish(ada, deal, 9), voided=True)
    table = TablePage(new_device(ada))
    table.page.goto("/")
    expect(table.page.locator("#result")).to_contain_text("has voided this game")
    table.page.keyboard.press("Escape")
    expect(table.message).to_have_text("This game was voided, and does not count.")


def test_a_retry_does_not_bring_back_the_greeting_with_its_old_streak(new_device, ada):
    finish_on(YESTERDAY, ada, 9)
    table = TablePage(new_device(ada, reduced_motion="reduce")).open()
    expect(table.page.locator("#welcome")).to_contain_text("1 day streak")
    table.page.locator("#show-end").tap()
    table.page.locator("#confirm-end").tap()
    table.page.locator("#again").tap()
    expect(table.page.locator("#kind")).to_have_text("Retry")
    expect(table.page.locator("#welcome")).to_be_hidden()

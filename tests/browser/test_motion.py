"""How cards move. The table draws a move's first card at once, and the rest a frame later."""

import pytest
from playwright.sync_api import expect

from games.engine import STANDARD, Position, deck_of_number
from tests.browser.table import LAPTOP, TablePage
from tests.support.factories import TOMORROW, at, clearing, dealing, finish, position_after

pytestmark = pytest.mark.slow

# Nothing on this deal's opening can be discarded, so the first tap on the stock draws.
NUMBER = 2

# Draws, and notes of each card that flies in where its flight begins and how long it waits.
DRAW_AND_WATCH = """async () => {
    const middle = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
    const stock = document.querySelector("#stock");
    const [x, y] = middle(stock.getBoundingClientRect());
    stock.click();
    const atOnce = document.querySelectorAll("[data-card]").length;
    while (stock.ariaBusy === "true") await new Promise(requestAnimationFrame);
    const flights = [...document.querySelectorAll("[data-card]")].slice(4).map((card) => {
        const [flight] = card.getAnimations();
        flight.currentTime = 0;
        const [left, top] = middle(card.getBoundingClientRect());
        const { delay } = flight.effect.getTiming();
        return { card: card.dataset.card, offStock: Math.hypot(left - x, top - y), delay };
    });
    return { atOnce, flights };
}"""


@pytest.mark.parametrize("device", [{}, LAPTOP], ids=["phone", "laptop"])
def test_a_draw_sets_one_card_off_at_once_and_the_others_follow_from_the_stock(new_device, device):
    table = TablePage(new_device(**device)).open(f"/practice/standard/{NUMBER}/")
    # A flight that has ended cannot be looked at, and a busy machine would let the first one end.
    table.page.context.new_cdp_session(table.page).send(
        "Animation.setPlaybackRate", {"playbackRate": 0.01}
    )
    seen = table.page.evaluate(DRAW_AND_WATCH)
    dealt = Position.opening(deck_of_number(NUMBER), STANDARD)
    tops = [str(pile[-1]) for pile in dealt.play(dealt.legal_moves()[0]).piles]
    assert seen["atOnce"] == 5
    assert [each["card"] for each in seen["flights"]] == tops
    assert max(each["offStock"] for each in seen["flights"]) < 8
    delays = [each["delay"] for each in seen["flights"]]
    assert delays == sorted(delays)
    assert delays[0] < delays[-1]


def test_with_reduced_motion_a_draws_cards_appear_together(new_device):
    page = TablePage(new_device(reduced_motion="reduce")).open(f"/practice/standard/{NUMBER}/").page
    draw = "() => { stock.click(); return document.querySelectorAll('[data-card]').length; }"
    assert page.evaluate(draw) == 8


def test_a_discard_that_is_undone_within_a_frame_comes_back(table):
    *before, discard = clearing(1)
    table.play(before)
    table.shows(before)
    table.pile(discard[1]).evaluate("pile => { pile.click(); undo.click(); }")
    table.shows(before)


def test_a_replay_sizes_its_cards_for_the_games_tallest_pile(new_device, ada, deal, clock):
    game = finish(ada, deal, 48)
    clock.move_to(at(TOMORROW, "01:00"))
    page = new_device()
    page.goto(f"/games/{game.id}/")
    tallest = max(len(pile) for pile in position_after(dealing(12)).piles)
    expect(page.locator("#tableau .piles")).to_have_css("--tallest", str(tallest + 1))

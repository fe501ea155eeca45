"""The table under zoom, large text, long words and forced colours (WCAG 1.4.4 and 1.4.10)."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from games.models import Deal
from tests.browser.layout import broken_words, lengthen_words, misplaced_text, overlap
from tests.browser.table import LAPTOP, TablePage
from tests.support.factories import CASES

pytestmark = pytest.mark.slow

PARTS = ".about, #offer, .piles .card, #message, .dock > *, .tools .tool:visible"


def check_table(page, longer=False):
    """Nothing is cut off or covered, and every button and dialog can be reached and used."""
    main = page.locator("main")
    if longer:
        lengthen_words(main)
    assert misplaced_text(main) == []
    boxes = [part.bounding_box() for part in page.locator(PARTS).all()]
    assert [pair for pair in combinations(boxes, 2) if overlap(*pair)] == []
    for button in page.locator(".dock > *, .tools .tool:visible, #offer :is(a, button)").all():
        button.scroll_into_view_if_needed()
        expect(button).to_be_in_viewport(ratio=0.95)
        assert min(button.bounding_box()[side] for side in ("width", "height")) >= 44
    for name in ("unseen", "options", "end"):
        page.locator(f"#show-{name}").press("Enter")
        dialog = page.locator(f"#{name}")
        if longer:
            lengthen_words(dialog)
        assert misplaced_text(dialog) == []
        assert dialog.evaluate("dialog => dialog.scrollWidth <= dialog.clientWidth")
        # The page takes a second Enter in quick succession for an accident, but not a click.
        dialog.evaluate("dialog => dialog.close()")


def zoom(page, screen, factor):
    """Zoom as a browser does, and return a card's width and its rank's size on the screen."""
    page.set_viewport_size({side: round(size / factor) for side, size in screen.items()})
    sizes = "em => [em.parentElement.offsetWidth, parseFloat(getComputedStyle(em).fontSize)]"
    return [size * factor for size in page.locator(".piles em").first.evaluate(sizes)]


def test_the_checks_find_a_word_that_is_broken_or_sticks_out(browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content("""
            <button style="width: 50px; overflow-wrap: anywhere">Rückgängig</button>
            <button style="width: 50px">Einstellungen</button><button>Draw four</button>
        """)
        assert broken_words(page.locator("body")) == ["Rückgängig"]
        assert misplaced_text(page.locator("body")) == ["Einstellungen"]


def test_zoom_on_a_laptop_enlarges_the_cards_and_leaves_everything_within_reach(new_device):
    page = TablePage(new_device(**LAPTOP, reduced_motion="reduce")).open().page
    usual, _ = zoom(page, LAPTOP["viewport"], 1)
    for factor in (1.25, 1.5, 2, 3, 4):
        width, _ = zoom(page, LAPTOP["viewport"], factor)
        assert width > usual
        if factor in (1.5, 4):
            check_table(page)
    assert width > 1.5 * usual
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.mouse.move(160, 100)
    page.evaluate("scrollTo(0, 0)")
    page.mouse.wheel(0, 1000)
    expect(page.locator("#stock")).to_be_in_viewport()


def test_a_phone_names_its_tools_and_survives_zoom_large_text_and_long_words(new_device):
    table = TablePage(new_device(reduced_motion="reduce")).open()
    page, phone = table.page, {"width": 360, "height": 640}
    expect(page.get_by_role("heading", level=1)).to_have_text("Deal #70")
    assert page.locator("#show-unseen span").bounding_box()["width"] > 44
    assert page.evaluate("document.documentElement.scrollHeight") == 640
    check_table(page)

    (width, rank), (zoomed_width, zoomed_rank) = zoom(page, phone, 1), zoom(page, phone, 2)
    assert zoomed_width >= width
    assert zoomed_rank > 1.3 * rank
    check_table(page)

    page.set_viewport_size({"width": 320, "height": 568})
    check_table(page, longer=True)

    devtools = page.context.new_cdp_session(page)
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    table.open()
    expect(table.message).to_have_css("font-size", "28.8px")
    for size in (phone, {"width": 640, "height": 360}):
        page.set_viewport_size(size)
        check_table(page)


def test_forced_colours_keep_the_suits_and_the_marked_card(new_device):
    Deal.objects.update(deck=CASES["an ace removes its king"]["deck"])
    page = TablePage(new_device(forced_colors="active", color_scheme="dark")).open().page
    expect(page.locator(".card.marked")).to_have_css("outline-style", "solid")
    expect(page.locator("#undo")).to_have_css("border-top-style", "solid")
    page.locator("#show-unseen").tap()
    colours = """row => [getComputedStyle(row, "::before"), getComputedStyle(row)]
        .map((style) => Number(style.backgroundColor.match(/\\d+/g)[1]))"""
    for row in page.locator(".unseen").all():
        sign, ground = row.evaluate(colours)
        assert ground - sign > 150


def test_cards_carry_the_catalogues_letters_and_are_still_spoken_whole(new_device):
    Deal.objects.update(deck=CASES["an ace removes its king"]["deck"])
    table = TablePage(new_device(reduced_motion="reduce")).open()
    page = table.page
    page.evaluate("""() => {
        const letters = { J: "B", Q: "D", K: "R", A: "E" };
        window.pgettext = (context, text) => (context === "rank letter" ? letters[text] : text);
    }""")
    table.press("1")
    expect(table.message).to_contain_text("E♠")
    expect(page.locator("#spoken")).to_contain_text("ace of spades cannot go")
    table.play(["x2"])
    king = page.locator("#discards [data-rank=K]")
    expect(king).to_have_text("R")
    expect(king).to_have_attribute("translate", "no")
    page.locator("#show-unseen").tap()
    expect(page.locator(".unseen[data-suit=H]")).to_contain_text("BDRE")

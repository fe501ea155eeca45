"""Operates the play page as a person would."""

from playwright.sync_api import expect

from games.models import Game
from tests.support.factories import position_after

expect.set_options(timeout=20_000)

LAPTOP = {"viewport": {"width": 1280, "height": 800}, "has_touch": False, "is_mobile": False}
# Longer than the page's guards against a double tap.
BETWEEN_TAPS, BETWEEN_DEALS = 270, 520


class TablePage:
    def __init__(self, page):
        self.page = page
        self.stock, self.message = page.locator("#stock"), page.locator("#message")
        self.by_keyboard = False
        self._last = None

    def open(self, address="/"):
        self.page.goto(address)
        expect(self.page.locator("#stock b")).not_to_be_empty()
        self.page.wait_for_selector("body[data-saved]")
        return self

    def pile(self, number):
        return self.page.locator(".pile").nth(int(number) - 1)

    def press(self, key):
        """Press a pile, given its number, or the stock, given "d"."""
        if self.by_keyboard:
            if (
                key == "d"
                and self._last in ("d", "h")
                and self.page.locator("#message.tip").count()
            ):
                self.page.wait_for_timeout(BETWEEN_DEALS)
            self._last = key
            return self.page.keyboard.press(key)
        if key == self._last:
            self.page.wait_for_timeout(BETWEEN_DEALS if key == "d" else BETWEEN_TAPS)
        self._last = key
        return (self.stock if key == "d" else self.pile(key)).tap()

    def double_tap(self, button, apart=0.15):
        """Click twice, with time stamps `apart` seconds apart however slowly the page reacts."""
        box, devtools = button.bounding_box(), self.page.context.new_cdp_session(self.page)
        place = {"x": box["x"] + 20, "y": box["y"] + 20, "button": "left"}
        start = self.page.evaluate("Date.now()") / 1000
        for count in (1, 2):
            stamp = {"clickCount": count, "timestamp": start + apart * (count - 1)}
            for kind in ("mousePressed", "mouseReleased"):
                devtools.send("Input.dispatchMouseEvent", place | stamp | {"type": kind})
            expect(self.stock).to_have_attribute("aria-busy", "false")

    def ask_for_deal(self):
        self.press("d")
        if "Draw again" in self.message.inner_text():
            self.press("d")

    def play(self, moves):
        for move in moves:
            if move == "d":
                self.ask_for_deal()
                expect(self.stock).to_have_attribute("aria-busy", "false")
            else:
                self.press(move[1])
                if self.page.locator(".card.lifted").count():
                    self.press(move[-1])

    def shows(self, moves):
        position = position_after(moves)
        for pile, cards in enumerate(position.piles):
            drawn = f'[data-card][data-pile="{pile}"]'
            expect(self.page.locator(drawn)).to_have_count(len(cards))
            for depth, card in enumerate(cards):
                element = self.page.locator(f'{drawn}[data-card="{card}"]')
                expect(element).to_have_css("--depth", str(depth))
        expect(self.page.locator("#cleared b")).to_have_text(str(position.cleared))

    def look_away(self):
        """Turn to another window, which saves the moves that would wait for a pause."""
        self.page.evaluate("dispatchEvent(new Event('blur'))")

    def stored(self):
        """Every stored log, oldest first, once the page has nothing left to save."""
        self.look_away()
        expect(self.page.locator("body")).to_have_attribute("data-saved", "true")
        return [game.moves.split() for game in Game.objects.order_by("started_at")]

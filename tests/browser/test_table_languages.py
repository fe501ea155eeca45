"""The table and the result in each language, on the narrowest phone."""

import pytest
from django.conf import settings
from playwright.sync_api import expect

from games.days import DAY
from games.models import Game
from leaderboards.services.leagues import create_league, join
from tests.browser.layout import broken_words, misplaced_text
from tests.browser.table import TablePage
from tests.support import pseudo_language
from tests.support.factories import (
    TODAY,
    WIN,
    finish,
    finish_on,
    make_player,
    with_skill,
)
from tests.support.jobs import analyse

pytestmark = pytest.mark.slow

NARROW = {"width": 320, "height": 568}
NAMES = ("ada", "bob", "Third floor")


class CheckedTable(TablePage):
    """A table that is checked after every press."""

    def __init__(self, new_device, language, player=None):
        options = {"viewport": NARROW, "locale": language, "reduced_motion": "reduce"}
        super().__init__(new_device(player, **options))
        self.by_keyboard, self.language = True, language

    def press(self, key):
        super().press(key)
        self.check()

    def check(self):
        main = self.page.locator("main")
        assert misplaced_text(main) + broken_words(main) == []
        # A dock that wrapped would move Draw from under the player's thumb.
        tops = "buttons => new Set(buttons.map((button) => button.offsetTop)).size"
        assert self.page.locator(".dock > *").evaluate_all(tops) == 1
        if self.language == pseudo_language.CODE:
            assert pseudo_language.unmarked(main.inner_html(), *NAMES) == set()

    def check_dialog(self, name):
        dialog = self.page.locator(f"#{name}")
        expect(dialog).to_be_visible()
        self.check()
        assert dialog.evaluate("dialog => dialog.scrollWidth <= dialog.clientWidth")


@pytest.fixture(params=[*dict(settings.LANGUAGES), pseudo_language.CODE])
def language(request):
    if request.param == pseudo_language.CODE:
        request.getfixturevalue("pseudo_language")
    return request.param


def test_a_whole_game_has_nothing_clipped_or_unmarked(language, new_device, ada, deal):
    bob = make_player("bob")
    join(bob, create_league(ada, "Third floor").invite_code)
    finish(bob, deal, 48)
    finish_on(TODAY - DAY, ada, 30)
    table = CheckedTable(new_device, language, ada).open()
    page = table.page
    expect(page.locator("html")).to_have_attribute("lang", language)
    table.check()
    for key, name in {"c": "unseen", "o": "options", "e": "end"}.items():
        page.keyboard.press(key)
        table.check_dialog(name)
        page.keyboard.press("Escape")
    table.press("1")
    expect(table.message).to_contain_class("refusal")

    table.play(WIN)
    table.check_dialog("result")
    with_skill(Game.objects.get(player=ada, deal=deal), 0, [(2, True), (5, False)])
    expect(page.locator("#result-marks li")).to_have_count(2)
    page.locator("#share").click()
    expect(page.locator("#share-status")).not_to_be_empty()
    table.check_dialog("result")
    if language == pseudo_language.CODE:
        assert pseudo_language.unmarked(page.locator("#share-text").input_value()) == set()


@pytest.mark.parametrize("code", dict(settings.LANGUAGES))
def test_the_mastheads_names_are_whole_and_readable(new_device, code):
    sizes = """names => names.map((name) => [
        parseFloat(getComputedStyle(name).fontSize), name.scrollWidth - name.clientWidth
    ])"""
    page = new_device(locale=code)
    for address in ("/", "/practice/"):
        page.goto(address)
        expect(page.locator("html")).to_have_attribute("lang", code)
        for width in (320, 360):
            page.set_viewport_size(NARROW | {"width": width})
            names = page.locator(".masthead :is(.brand, .tool) span:visible").evaluate_all(sizes)
            assert len(names) >= 4
            assert all(size >= 11 and not cut_off for size, cut_off in names), (width, names)


def test_a_newcomers_tips_hints_and_lesson_are_marked(pseudo_language, new_device):
    table = CheckedTable(new_device, pseudo_language).open("/practice/strict/7/")
    page = table.page
    table.check()
    with page.expect_response("**/hint/"):
        table.press("h")
    analyse()
    expect(table.message).to_contain_class("tip")
    for key in "tdu":
        table.press(key)
    page.keyboard.press("e")
    page.locator("#confirm-end").click()
    table.check_dialog("result")

    page.goto("/learn/")
    expect(table.message).to_contain_class("tip")
    table.play(["x1", "d"])

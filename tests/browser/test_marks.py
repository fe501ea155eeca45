"""Players' marks, in the colours that a browser paints."""

from itertools import combinations
from math import dist

import pytest
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

pytestmark = pytest.mark.slow

COLOURS = """marks => {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    const painted = (colour) => {
        canvas.fillStyle = colour;
        canvas.fillRect(0, 0, 1, 1);
        return [...canvas.getImageData(0, 0, 1, 1).data].slice(0, 3);
    };
    return marks.map((mark) => [
        painted(getComputedStyle(mark.querySelector("circle")).fill),
        painted(getComputedStyle(mark, "::after").color),
    ]);
}"""


def contrast(*colours):
    """Return WCAG's ratio for two colours."""

    def luminance(colour):
        shares = [channel / 255 for channel in colour]
        r, g, b = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def test_initials_are_readable_and_few_players_have_like_colours(browser):
    names = [None, *(f"player {number}" for number in range(500))]
    marks = [render_to_string("games/player_mark.html", {"name": name}) for name in names]
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content("".join(marks))
        page.add_style_tag(path=finders.find("games/css/site.css"))
        colours = page.locator(".player-mark").evaluate_all(COLOURS)
    assert min(contrast(ground, ink) for ground, ink in colours) >= 4.5
    are_alike = [dist(one, other) < 25 for (one, _), (other, _) in combinations(colours, 2)]
    assert sum(are_alike) / len(are_alike) < 1 / 25

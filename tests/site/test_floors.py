"""Templates keep to the four floors, as `lint-imports` makes the Python do."""

import re
from pathlib import Path

import pytest
from django.template.backends.django import get_installed_libraries

ROOT = Path(__file__).parents[2]
FLOORS = ["common", "games", "leaderboards", "site"]
LIBRARIES = get_installed_libraries()


def floors_used_by(source):
    """Yield the first part of each template's name, and the package of each library loaded."""
    yield from re.findall(r"""["'](\w+)/[\w/]+\.html["']""", source)
    for names in re.findall(r"{%\s*load (.+?)%}", source):
        for name in names.split(" from ")[-1].split():
            yield LIBRARIES[name].partition(".")[0].removeprefix("acesup_")


@pytest.mark.parametrize("floor", FLOORS[:-1])
def test_a_floor_uses_no_template_or_filter_of_a_higher_one(floor):
    higher = FLOORS[FLOORS.index(floor) + 1 :]
    templates = list((ROOT / "templates" / floor).rglob("*.html"))
    assert templates
    upwards = [
        (str(file.relative_to(ROOT)), used)
        for file in [*templates, *(ROOT / floor).rglob("*.py")]
        for used in floors_used_by(file.read_text("utf-8"))
        if used in higher
    ]
    assert not upwards

"""Reading a deal's number or date as people type it."""

from datetime import date

import pytest
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation

from common.formats import day
from games.typed import read_day, read_number

BOXING_DAY, TODAY = date(2026, 12, 26), date(2026, 12, 27)


@pytest.mark.parametrize(
    "written",
    [
        "#74954",
        " # 74954 ",
        "74,954",
        "74.954",
        "74\N{NARROW NO-BREAK SPACE}954",
        "Nr. 74954",
        "n.º 74954",
        "Practice deal 74954",
        "Trainingsspiel 74954",
        "Mano de práctica 74954",
        "練習問題 74954",
        "träningsgiv #74954",
        "\uff03\uff17\uff14\uff19\uff15\uff14",
    ],
)
def test_a_number_is_read_however_it_is_written(written):
    assert read_number(written) == 74954


@pytest.mark.parametrize("written", ["", "#", "-1", "7.5", "1,23", "1e5", "2026-12-26"])
def test_other_text_is_not_a_number(written):
    assert read_number(written) is None


@pytest.mark.parametrize(
    "written",
    [
        "December 26th, 2026",
        "26.12.2026",
        "12/26/2026",
        "2026/12/26",
        "2026年12月26日",
        "Yesterday",
    ],
)
def test_a_date_is_read_however_it_is_written(written):
    assert read_day(written, TODAY) == BOXING_DAY


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_every_date_that_the_site_writes_reads_back(language):
    styles = ("short", "short_year", "short_weekday", "long", "long_year", "long_weekday")
    for each in (date(2026, month, 24) for month in range(1, 13)):
        with translation.override(language):
            written = [day(each, style) for style in styles]
        assert {read_day(text, TODAY) for text in written} == {each}, written


@pytest.mark.parametrize(
    ("written", "cause"), [("30 February 2026", "no such date"), ("11/03/2026", "two ways")]
)
def test_an_impossible_or_ambiguous_date_is_refused(written, cause):
    with pytest.raises(ValidationError, match=cause):
        read_day(written, TODAY)

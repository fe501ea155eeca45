"""Reads a deal's number or date as people type it, and as the site writes it in any language."""

import re
import unicodedata
from contextlib import suppress
from datetime import date
from functools import cache

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import dates, translation
from django.utils.translation import gettext as _

from games.days import DAY
from games.models import LAST_NUMBER

# Normalising has turned "№" into "no", and "n.º" into "n.o".
_NUMBER = re.compile(
    r"(?:practice )?(?:deal|game)? ?(?:number|no\.?|nr\.?|n\.o|n°)? ?#? ?"
    r"(?P<digits>\d+|\d{1,3}(?P<group>[ ,.'’])\d{3}(?:(?P=group)\d{3})*)[.番]?"
)
_YEAR_FIRST = re.compile(r"(\d{4}) ?[-/. ] ?(\d\d?) ?[-/. ] ?(\d\d?)(?:[ t]\d\d?:[\d:.+z-]+)?")
_YEAR_LAST = re.compile(r"(\d\d?) ?([-/. ]) ?(\d\d?) ?\2 ?(\d{4})")
_JAPANESE = re.compile(r"(?:(\d{4}) ?年 ?)?(\d\d?) ?月 ?(\d\d?) ?日")


def read_number(written: str) -> int | None:
    """Return a practice deal's number, or None if the text is not a number.

    >>> [read_number(each) for each in ("#74954", "No. 74,954", "-1", "1.5")]
    [74954, 74954, None, None]
    """
    text = _deal_names(_languages()).sub("", _normalised(written)).strip()
    if not (found := _NUMBER.fullmatch(text)):
        return None
    digits = re.sub(r"\D", "", found["digits"])
    if len(digits) > 20 or int(digits) > LAST_NUMBER:
        raise ValidationError(_("A practice number has at most 15 digits."))
    return int(digits)


def read_day(written: str, today: date) -> date | None:
    """Return a date, or None if the text is not one. A date with no year is the latest such day.

    A date that is impossible, or that could be read in two ways, raises `ValidationError`.

    >>> read_day("Sat 26 Dec", today=date(2027, 1, 5))
    datetime.date(2026, 12, 26)
    """
    text = _normalised(written)
    if (days_ago := _days_ago(_languages()).get(text)) is not None:
        return today - days_ago * DAY
    if not (parts := _in_figures(text) or _with_month_name(text)):
        return None
    year, month, day = parts
    with suppress(ValueError):
        return date(year or today.year - ((month, day) > (today.month, today.day)), month, day)
    raise ValidationError(_("There is no such date."))


def _normalised(written: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", written).casefold().split()).strip("\"'“”„«»()")


def _in_figures(text: str) -> tuple[int, int, int] | None:
    """Read the year, month and day of a date without words. The year is 0 if it is left out."""
    if found := _YEAR_FIRST.fullmatch(text) or _JAPANESE.search(text):
        return int(found[1] or 0), int(found[2]), int(found[3])
    if not (found := _YEAR_LAST.fullmatch(text)):
        return None
    day, month, year = int(found[1]), int(found[3]), int(found[4])
    if month > 12:
        return year, day, month
    # With dots the day always comes first. With anything else, countries differ.
    if day <= 12 and day != month and found[2] != ".":
        raise ValidationError(
            _("This date can be read in two ways. Write the month as a word, or use YYYY-MM-DD.")
        )
    return year, month, day


def _with_month_name(text: str) -> tuple[int, int, int] | None:
    names = _month_names(_languages())
    months = [names[word] for word in re.findall(r"[^\W\d]+", text) if word in names]
    numbers = sorted(re.findall(r"\d+", text), key=len)
    if not months or [len(each) for each in numbers] not in ([1], [2], [1, 4], [2, 4]):
        return None
    # The weekday comes first, and may look like a month: Spanish has "mar" for Tuesday and March.
    return int(numbers[1]) if numbers[1:] else 0, months[-1], int(numbers[0])


def _languages() -> tuple[str, ...]:
    return tuple(code for code, _name in settings.LANGUAGES)


@cache
def _month_names(languages: tuple[str, ...]) -> dict[str, int]:
    names: dict[str, int] = {}
    for language in languages:
        with translation.override(language):
            for table in (dates.MONTHS, dates.MONTHS_3, dates.MONTHS_AP, dates.MONTHS_ALT):
                for month, name in table.items():
                    names.setdefault(_normalised(str(name)).rstrip("."), month)
    return names


@cache
def _deal_names(languages: tuple[str, ...]) -> re.Pattern[str]:
    """Return a pattern for the words with which the site heads a numbered deal."""
    names = set()
    for language in languages:
        with translation.override(language):
            names.add(_normalised(_("Practice deal %(number)s") % {"number": ""}))
    return re.compile("|".join(map(re.escape, sorted(names, key=len, reverse=True))))


@cache
def _days_ago(languages: tuple[str, ...]) -> dict[str, int]:
    words: dict[str, int] = {}
    for language in languages:
        with translation.override(language):
            words |= {_normalised(_("today")): 0, _normalised(_("yesterday")): 1}
    return words

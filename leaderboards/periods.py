"""The spans that a board can cover: a day, an ISO week, a month or all time."""

import calendar
import re
from datetime import date, timedelta
from functools import lru_cache
from typing import Literal, NamedTuple

Span = Literal["day", "week", "month", "all"]
SPANS: tuple[Span, ...] = ("day", "week", "month", "all")


class Period(NamedTuple):
    """The days that a board covers. Its `key` is 2026-12-25, 2026-W52, 2026-12 or all."""

    span: Span
    key: str
    first: date
    last: date

    def __str__(self) -> str:
        return self.key


ALL_TIME = Period("all", "all", date.min, date.max)


@lru_cache(maxsize=8192)
def period_of(span: Span, day: date) -> Period:
    match span:
        case "day":
            return Period(span, day.isoformat(), day, day)
        case "week":
            year, week, weekday = day.isocalendar()
            monday = day - timedelta(days=weekday - 1)
            return Period(span, f"{year:04}-W{week:02}", monday, monday + timedelta(days=6))
        case "month":
            last = day.replace(day=calendar.monthrange(day.year, day.month)[1])
            return Period(span, day.isoformat()[:7], day.replace(day=1), last)
    return ALL_TIME


def named_periods(today: date) -> dict[str, Period]:
    """Return the periods that an address can give as a word, which keeps up with the calendar."""
    return {
        "today": period_of("day", today),
        "yesterday": period_of("day", today - timedelta(days=1)),
        "week": period_of("week", today),
        "month": period_of("month", today),
        "all": ALL_TIME,
    }


def read_period(written: str, today: date) -> Period:
    """Read a period's key or word. Raises ValueError if it is miswritten or still to come."""
    text = written.lower()
    if named := named_periods(today).get(text):
        return named
    span: Span
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        span, day = "day", date.fromisoformat(text)
    elif re.fullmatch(r"\d{4}-w\d\d", text):
        span, day = "week", date.fromisoformat(text.upper())
    else:
        span, day = "month", date.fromisoformat(f"{text}-01")
    if day > today:
        raise ValueError(f"{written} has not begun")
    return period_of(span, day)

"""The clock of a daily deal. A day is a UTC date."""

from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone

DAY = timedelta(days=1)
GRACE = timedelta(minutes=30)


def today() -> date:
    return timezone.now().date()


def opening_of(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)


def first_unsettled_day() -> date:
    return (timezone.now() - GRACE).date()


def read_day(written: str) -> date:
    """`today` or YYYY-MM-DD. Raises ValueError for anything else."""
    if written == "today":
        return today()
    day = date.fromisoformat(written)
    if day.isoformat() != written:
        raise ValueError(f"{written!r} is not written YYYY-MM-DD")
    return day

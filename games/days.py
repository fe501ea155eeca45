"""When a day's deal opens, closes and settles. Pure: no database and no clock."""

from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones, reset_tzpath

# Zones come from the tzdata package alone. Systems differ in which names they have, and browsers
# still report old ones, such as Asia/Calcutta, that some systems have dropped.
reset_tzpath(to=[])

DAY = timedelta(days=1)
# How long after its day closes a game can still be finished.
GRACE = timedelta(minutes=30)
# Changing the zone to one far to the east would otherwise leave a date a few minutes, or none.
SHORTEST_DAY = timedelta(hours=12)


class Times(NamedTuple):
    opens_at: datetime
    closes_at: datetime
    settles_at: datetime


def times_of(
    day: date, zone: ZoneInfo, opens_at: datetime | None = None, closes_at: datetime | None = None
) -> Times:
    """The times of a day's deal.

    It runs from midnight to midnight, unless a neighbouring day fixes either end.
    """
    if opens_at is None:
        opens_at = _midnight(day, zone)
        opens_at = min(opens_at, closes_at - SHORTEST_DAY) if closes_at else opens_at
    closes_at = closes_at or max(_midnight(day + DAY, zone), opens_at + SHORTEST_DAY)
    return Times(opens_at, closes_at, closes_at + GRACE)


def read_date(written: str) -> date:
    """Read a date written YYYY-MM-DD. Raises ValueError for anything else."""
    day = date.fromisoformat(written)
    if day.isoformat() != written:
        raise ValueError(f"{written!r} is not written YYYY-MM-DD")
    return day


def read_zone(written: str) -> ZoneInfo:
    """Read a time zone's IANA name, in any letter case. Raises ValueError for anything else."""
    if name := _zone_names().get("_".join(written.lower().split())):
        return ZoneInfo(name)
    raise ValueError(f"{written!r} is not a time zone")


def zone_names() -> list[str]:
    return sorted(name for name in _zone_names().values() if "/" in name or name == "UTC")


@cache
def _zone_names() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}


def _midnight(day: date, zone: ZoneInfo) -> datetime:
    return datetime.combine(day, time(), zone).astimezone(UTC)

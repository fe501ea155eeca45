"""When a daily hour falls in a time zone.

The hour falls once on each date. When the clocks go forward over it, it falls an hour later, and
when they go back over it, the first of the two counts.
"""

from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

from games.days import DAY


def next_time(hour: int, zone: ZoneInfo, now: datetime) -> datetime:
    """Return the first time after `now` that the hour falls."""
    return min(each for each in _times_around(hour, zone, now) if each > now)


def latest_time(hour: int, zone: ZoneInfo, now: datetime) -> datetime:
    """Return the last time that the hour fell, which may be `now`."""
    return max(each for each in _times_around(hour, zone, now) if each <= now)


def _times_around(hour: int, zone: ZoneInfo, now: datetime) -> list[datetime]:
    today = now.astimezone(zone).date()
    days = (today + offset * DAY for offset in range(-2, 3))
    return [datetime.combine(day, time(hour), zone).astimezone(UTC) for day in days]

"""A place in a board's order, and the rows on either side of it. Never an OFFSET."""

import re
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Field, Func, QuerySet, Value
from django.db.models.lookups import GreaterThan, LessThan

from leaderboards.models import Entry
from leaderboards.ranking import Standing

_ORDER = ("minus_cleared", "reached_at", "player_id")
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


class Place(NamedTuple):
    minus_cleared: int
    reached_at: datetime
    player_id: int

    @classmethod
    def of_cursor(cls, cursor: str) -> "Place":
        if not (found := re.fullmatch(r"(\d{1,9})-(\d{1,17})-(\d{1,18})", cursor)):
            raise ValueError("This is not a cursor from a `next` link.")
        cleared, microseconds, player_id = map(int, found.groups())
        return cls(-cleared, _EPOCH + microseconds * _MICROSECOND, player_id)

    @property
    def cursor(self) -> str:
        microseconds = (self.reached_at - _EPOCH) // _MICROSECOND
        return f"{-self.minus_cleared}-{microseconds}-{self.player_id}"


class Line(NamedTuple):
    """A row of a board before it has a rank. A guest has no name."""

    player_id: int
    player: str | None
    standing: Standing

    @property
    def place(self) -> Place:
        return Place(-self.standing.cleared, self.standing.reached_at, self.player_id)


class _Row(Func):
    template = "(%(expressions)s)"
    output_field: "Field[Any, Any]" = Field()


def lines_after(entries: QuerySet[Entry], place: Place | None, count: int) -> list[Line]:
    if place:
        entries = entries.filter(GreaterThan(_Row(*_ORDER), _Row(*map(Value, place))))
    return _lines(entries.order_by(*_ORDER)[:count])


def lines_before(entries: QuerySet[Entry], place: Place, count: int) -> list[Line]:
    entries = entries.filter(LessThan(_Row(*_ORDER), _Row(*map(Value, place))))
    return _lines(entries.order_by(*_ORDER).reverse()[:count])[::-1]


def _lines(entries: QuerySet[Entry]) -> list[Line]:
    rows: list[tuple[int, datetime, int, str | None, int, int, UUID | None]] = list(
        entries.values_list(*_ORDER, "player__username", "days", "wins", "game_id")
    )
    return [
        Line(player_id, name, Standing(-minus_cleared, reached_at, days, wins, game_id))
        for minus_cleared, reached_at, player_id, name, days, wins, game_id in rows
    ]

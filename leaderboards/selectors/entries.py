"""Reading a board's entries: those on either side of a cursor, never by OFFSET, and counts."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Count, Field, Func, QuerySet, Sum, Value
from django.db.models.lookups import GreaterThan, LessThan

from leaderboards.measures import Board, Standing
from leaderboards.models import Entry, League, Tally
from leaderboards.ranking import BAND, ScoreCounts

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


class Cursor(NamedTuple):
    """A point in a board's order. The fields are the columns that it is sorted by."""

    minus_score: int
    reached_at: datetime
    player_id: int

    @classmethod
    def read(cls, written: str) -> "Cursor":
        if not (found := re.fullmatch(r"(\d{1,9})-(\d{1,17})-(\d{1,18})", written)):
            raise ValueError("This is not a cursor from a `next` link.")
        score, microseconds, player_id = map(int, found.groups())
        return cls(-score, _EPOCH + microseconds * _MICROSECOND, player_id)

    def __str__(self) -> str:
        microseconds = (self.reached_at - _EPOCH) // _MICROSECOND
        return f"{-self.minus_score}-{microseconds}-{self.player_id}"


class NamedEntry(NamedTuple):
    """An entry with its player's name, before it has a rank. A guest has no name."""

    player_id: int
    player: str | None
    standing: Standing

    @property
    def cursor(self) -> Cursor:
        return Cursor(-self.standing.score, self.standing.reached_at, self.player_id)


class _Tuple(Func):
    template = "(%(expressions)s)"
    output_field: "Field[Any, Any]" = Field()


def entries_of(board: Board, league: League | None) -> QuerySet[Entry]:
    entries = Entry.objects.filter(board=board.key)
    return entries.filter(player__in=league.memberships.values("player")) if league else entries


def entries_after(entries: QuerySet[Entry], cursor: Cursor | None, count: int) -> list[NamedEntry]:
    if cursor:
        entries = entries.filter(GreaterThan(_Tuple(*Cursor._fields), _Tuple(*map(Value, cursor))))
    return _named(entries.order_by(*Cursor._fields)[:count])


def entries_before(entries: QuerySet[Entry], cursor: Cursor, count: int) -> list[NamedEntry]:
    entries = entries.filter(LessThan(_Tuple(*Cursor._fields), _Tuple(*map(Value, cursor))))
    return _named(entries.order_by(*Cursor._fields).reverse()[:count])[::-1]


def score_counts(board: Board, scores: Iterable[int], league: League | None = None) -> ScoreCounts:
    """Enough counts to rank `scores`, in one query whose cost does not grow with the players."""
    if league:
        counted = entries_of(board, league).values_list("minus_score").annotate(Count("pk"))
        return ScoreCounts.of({-minus_score: players for minus_score, players in counted})
    bands = {Tally.OF_BANDS, 0, *(score // BAND for score in scores)}
    tallies = Tally.objects.filter(board=board.key, band__in=bands)
    by_score: dict[int, int] = {}
    by_band: dict[int, int] = {}
    for band, bucket, players in tallies.values_list("band", "bucket").annotate(Sum("players")):
        (by_band if band == Tally.OF_BANDS else by_score)[bucket] = players
    return ScoreCounts(by_score, by_band)


def _named(entries: QuerySet[Entry]) -> list[NamedEntry]:
    rows = entries.values_list("player_id", "player__username", *Entry.STANDING_COLUMNS)
    return [NamedEntry(row[0], row[1], Entry.standing_of(row[2:])) for row in rows]

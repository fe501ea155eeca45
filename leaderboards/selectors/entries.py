"""Reading a board's stored entries and counts. A page is found by a cursor, never by OFFSET."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Count, Field, Func, OuterRef, QuerySet, Subquery, Sum, Value
from django.db.models.lookups import GreaterThan, LessThan

from common.queries import prepared
from common.ranking import BAND, ScoreCounts
from games.models import Game
from leaderboards.measures import Board, Row
from leaderboards.models import Entry, League, Membership, Tally

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


class Cursor(NamedTuple):
    """A point in a board's order. The fields are the columns that a board is sorted by."""

    minus_score: int
    reached_at: datetime
    player_id: int

    @classmethod
    def read(cls, written: str) -> "Cursor":
        if not (match := re.fullmatch(r"(\d{1,9})-(\d{1,17})-(\d{1,18})", written)):
            raise ValueError("This is not a cursor from a `next` link.")
        score, microseconds, player_id = map(int, match.groups())
        return cls(-score, _EPOCH + microseconds * _MICROSECOND, player_id)

    @classmethod
    def at(cls, row: Row) -> "Cursor":
        return cls(-row.standing.score, row.standing.reached_at, row.player_id)

    def __str__(self) -> str:
        microseconds = (self.reached_at - _EPOCH) // _MICROSECOND
        return f"{-self.minus_score}-{microseconds}-{self.player_id}"


def row_of(board: Board, player_id: int) -> Row | None:
    return next(map(_row, _entry_of_player(board.key, player_id)), None)


def rows_after(board: Board, league: League | None, cursor: Cursor | None, count: int) -> list[Row]:
    """Return the unranked rows that follow a cursor or, with no cursor, the first ones."""
    point = list(cursor) if cursor else None
    rows = _entries_beside(board.key, league.pk if league else None, point, count=count)
    return list(map(_row, rows))


def rows_before(board: Board, league: League | None, cursor: Cursor, count: int) -> list[Row]:
    """Return the unranked rows just ahead of a cursor, in the board's order."""
    league_id = league.pk if league else None
    rows = _entries_beside(board.key, league_id, list(cursor), count=count, is_backwards=True)
    return list(map(_row, reversed(rows)))


def score_counts(board: Board, scores: Iterable[int], league: League | None = None) -> ScoreCounts:
    """Read enough counts to rank `scores`, in one query whose cost does not grow with the site."""
    if league:
        counted = _entries(board.key, league.pk).values_list("minus_score").annotate(Count("pk"))
        return ScoreCounts.of({-minus_score: players for minus_score, players in counted})
    bands = list({Tally.OF_BANDS, 0, *(score // BAND for score in scores)})
    by_score: dict[int, int] = {}
    by_band: dict[int, int] = {}
    for band, bucket, players in _tallies(board.key, bands):
        (by_band if band == Tally.OF_BANDS else by_score)[bucket] = players
    return ScoreCounts(by_score, by_band)


class _Tuple(Func):
    template = "(%(expressions)s)"
    output_field: "Field[Any, Any]" = Field()


def _entries(board: str, league_id: UUID | None) -> QuerySet[Entry]:
    entries = Entry.objects.filter(board=board)
    if league_id is None:
        return entries
    return entries.filter(player__in=Membership.objects.filter(league=league_id).values("player"))


def _with_names(entries: QuerySet[Entry]) -> QuerySet[Entry, Any]:
    skill = Subquery(Game.objects.filter(pk=OuterRef("game_id")).values("skill"))
    return entries.values_list("player_id", "player__username", skill, *Entry.STANDING_COLUMNS)


def _row(columns: tuple[Any, ...]) -> Row:
    player_id, name, skill, *standing = columns
    return Row.of(player_id, name, Entry.standing_of(standing), skill)


@prepared
def _entry_of_player(board: str, player_id: int) -> QuerySet[Entry, Any]:
    return _with_names(Entry.objects.filter(board=board, player=player_id))


@prepared
def _entries_beside(
    board: str,
    league_id: UUID | None,
    cursor: list[Any] | None,
    *,
    count: int,
    is_backwards: bool = False,
) -> QuerySet[Entry, Any]:
    entries = _entries(board, league_id).order_by(*Cursor._fields)
    if cursor:
        point = _Tuple(*(each if isinstance(each, Value) else Value(each) for each in cursor))
        beyond = LessThan if is_backwards else GreaterThan
        entries = entries.filter(beyond(_Tuple(*Cursor._fields), point))
    return _with_names(entries.reverse() if is_backwards else entries)[:count]


@prepared
def _tallies(board: str, bands: list[int]) -> QuerySet[Tally, Any]:
    tallies = Tally.objects.filter(board=board, band__in=bands)
    return tallies.values_list("band", "bucket").annotate(Sum("players"))

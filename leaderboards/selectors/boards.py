"""Boards as the pages, the API and the CSV files show them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.core.exceptions import ValidationError

from acesup_site.common.errors import NotFound
from acesup_site.common.players import Player
from games import days
from games.engine import WINNING_SCORE
from leaderboards.models import Entry, League
from leaderboards.periods import read_period
from leaderboards.ranking import BEST, BOARD_NAMES, Board, Standing, standings_of
from leaderboards.selectors.places import Line, Place, lines_after, lines_before
from leaderboards.selectors.results import results_of
from leaderboards.selectors.spreads import entries_of, spread_of

_NEIGHBOURS = 2
_ROWS_PER_QUERY = 2000


class Row(NamedTuple):
    rank: int
    player: str | None
    cleared: int
    days: int
    wins: int
    game: UUID | None
    is_me: bool


@dataclass(frozen=True)
class Page:
    board: Board
    results: list[Row]
    next_cursor: str | None
    players: int
    me: Row | None
    percentile: int | None
    around_me: list[Row]
    histogram: list[int] | None


def find_board(written_period: str, name: str) -> Board:
    try:
        period = read_period(written_period, days.today())
    except ValueError:
        raise NotFound(
            "A period is a day, a week such as 2026-W52, a month or all, and not in the future."
        ) from None
    if name not in BOARD_NAMES:
        raise ValidationError({"board": f"Choose one of {', '.join(BOARD_NAMES)}."})
    if name == BEST and period.span != "day":
        raise ValidationError({"board": "Only a day has a best board: totals count first tries."})
    return Board(period, name)


def standing_on(board: Board, player: Player) -> Standing | None:
    """For a guest, the standing that they would have."""
    if player.is_guest:
        results = results_of([player.pk], board.period.first)[player.pk]
        return standings_of(results, is_bot=False).get(board.key)
    entry = Entry.objects.filter(board=board.key, player=player).first()
    return entry.standing if entry else None


def page_of(
    board: Board,
    viewer: Player | None,
    *,
    league: League | None = None,
    cursor: str = "",
    limit: int = 50,
) -> Page:
    entries = entries_of(board, league)
    found = lines_after(entries, _read_cursor(cursor), limit + 1) if limit else []
    lines, around, mine = found[:limit], [], None
    if viewer and (standing := standing_on(board, viewer)):
        mine = Line(viewer.pk, viewer.username, standing)
        above = lines_before(entries, mine.place, _NEIGHBOURS)
        around = [*above, mine, *lines_after(entries, mine.place, _NEIGHBOURS)]
    spread = spread_of(board, [line.standing.cleared for line in lines + around], league)

    def row(line: Line) -> Row:
        is_me = viewer is not None and line.player_id == viewer.pk
        return _row(board, line, spread.rank_of(line.standing.cleared), is_me=is_me)

    percentile = None
    if mine:
        percentile = spread.percentile_of(mine.standing.cleared, is_counted=bool(mine.player))
    histogram = [spread.by_score.get(score, 0) for score in range(WINNING_SCORE + 1)]
    return Page(
        board=board,
        results=list(map(row, lines)),
        next_cursor=lines[-1].place.cursor if len(found) > limit else None,
        players=spread.players,
        me=row(mine) if mine else None,
        percentile=percentile,
        around_me=list(map(row, around)),
        histogram=histogram if board.period.span == "day" else None,
    )


def all_rows(board: Board, league: League | None) -> Iterator[Row]:
    """A whole board, read a part at a time."""
    place, listed, rank, cleared = None, 0, 0, None
    while lines := lines_after(entries_of(board, league), place, _ROWS_PER_QUERY):
        for line in lines:
            listed += 1
            if line.standing.cleared != cleared:
                rank, cleared = listed, line.standing.cleared
            yield _row(board, line, rank, is_me=False)
        place = lines[-1].place


def _row(board: Board, line: Line, rank: int, *, is_me: bool) -> Row:
    cleared, _, played, wins, game_id = line.standing
    is_settled = board.period.last < days.first_unsettled_day()
    shown_game = game_id if is_settled or is_me else None
    return Row(rank, line.player, cleared, played, wins, shown_game, is_me)


def _read_cursor(cursor: str) -> Place | None:
    try:
        return Place.of_cursor(cursor) if cursor else None
    except ValueError as error:
        raise ValidationError({"cursor": str(error)}) from error

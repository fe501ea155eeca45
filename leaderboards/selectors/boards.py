"""Boards as the pages, the API and the CSV files show them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from common.errors import NotFound
from common.players.models import Player
from common.queries import prepared
from common.ranking import ScoreCounts, ranked
from games.days import DAY
from games.engine import WINNING_SCORE
from games.models import Deal, Game, Kind, Series
from games.selectors import deals
from games.selectors.visibility import may_see_solution
from leaderboards.measures import MEASURES, Board, Row, Standing
from leaderboards.models import League
from leaderboards.periods import Period, read_period
from leaderboards.selectors.entries import (
    Cursor,
    row_of,
    rows_after,
    rows_before,
    score_counts,
)
from leaderboards.selectors.results import histories_of, results_of, scorecard_of, scorecards_of

_NEIGHBOURS = 2
_ROWS_PER_QUERY = 2000


@dataclass(frozen=True)
class BoardPage:
    """A page of a board's rows, and where the viewer stands on the whole board."""

    board: Board
    results: list[Row]
    next_cursor: str | None
    players: int
    me: Row | None
    percentile: int | None
    around_me: list[Row]
    histogram: list[int] | None
    days_needed: int | None
    counts: ScoreCounts

    @property
    def tied_with_me(self) -> int:
        if not self.me:
            return 0
        return self.counts.rank_among(self.me.standing.score, is_counted=bool(self.me.player)).tied


def find_board(written_period: str, name: str, today: date | None = None) -> Board:
    """Read a board from the words in an address. Pass `today` if it is already known."""
    try:
        period = read_period(written_period, today or deals.today())
    except ValueError:
        detail = _(
            "A period is today, yesterday, week, month or all, or one that has begun, such as "
            "2026-12-25, 2026-W52 or 2026-12."
        )
        raise NotFound(detail) from None
    if not (measure := MEASURES.get(name)):
        raise ValidationError({"board": f"Choose one of {', '.join(MEASURES)}."})
    if period.span not in measure.spans:
        raise ValidationError({"board": str(measure.wrong_span)})
    return Board(period, measure)


def deal_of_board(board: Board) -> Deal | None:
    """Return the deal of a day's board. Longer periods have none."""
    if board.period.span != "day":
        return None
    return deals.opened_deal_of(board.period.first)


def has_deals_before(day: date) -> bool:
    return bool(_earlier_deal(day))


def standing_on(board: Board, player: Player) -> Standing | None:
    """Return a player's standing on a board. A guest gets the one that they would have."""
    row = _row_of_viewer(board, player, [])
    return row.standing if row else None


def page_of(
    board: Board,
    viewer: Player | None,
    *,
    league: League | None = None,
    cursor: str = "",
    limit: int = 50,
    neighbours: bool = False,
    deal: Deal | None = None,
) -> BoardPage:
    """Read a page of a board. `around_me` is filled only if `neighbours` asks for it.

    Passing the `deal` of a day's board saves a query.
    """
    start = _read_cursor(cursor)
    # One row more than the page holds shows whether there is a next page.
    fetched = rows_after(board, league, start, limit + 1) if limit else []
    results, around = fetched[:limit], []
    has_next = len(fetched) > limit
    me = _row_of_viewer(board, viewer, fetched) if viewer else None
    if me and neighbours:
        around = _around(board, league, me, fetched, is_first=start is None, is_last=not has_next)
    shown = [*results, *around, *([me] if me else [])]
    scores = {row.standing.score for row in shown}
    counts = score_counts(board, scores, league)
    ranks = {score: counts.rank_of(score) for score in scores}
    for row in shown:
        row.rank, row.is_me = ranks[row.standing.score], row is me
    _complete_rows(board, shown)
    if others := [row for row in shown if row.game and not row.is_me]:
        deal = deal or deal_of_board(board)
        # Only a league's read-only link comes with no viewer, and it leads to no game.
        if (league and not viewer) or not (deal and may_see_solution(deal, viewer)):
            for row in others:
                row.game = None
    percentile = counts.percentile_of(me.standing.score, is_counted=bool(me.player)) if me else None
    # Only a win leads to a higher score, so the last count is of all who won the daily deal.
    histogram = counts.players_by_score(WINNING_SCORE)
    return BoardPage(
        board=board,
        results=results,
        next_cursor=str(Cursor.at(results[-1])) if has_next else None,
        players=counts.players,
        me=me,
        percentile=percentile,
        around_me=around,
        histogram=histogram if board.period.span == "day" else None,
        days_needed=_days_needed(board, viewer),
        counts=counts,
    )


def days_left(board: Board, player: Player, today: date) -> int:
    """Return how many more days could still count for a player on a board."""
    card = scorecard_of(player)
    played = card.cleared.during(board.period)
    unmeasured = played.days - board.measure.values(card).during(board.period).days
    return (board.period.last - today).days + (played.on(today) is None) + unmeasured


def latest_try(period: Period, player: Player, today: date) -> Game | None:
    """Return the player's first try of today or yesterday, if it is in the period.

    Only a game of those days can still be unfinished.
    """
    days = [day for day in (today - DAY, today) if period.first <= day <= period.last]
    return next(iter(_latest_try(player.pk, days)), None)


def previous_cursor(
    board: Board, league: League | None, cursor: str, limit: int = 50
) -> str | None:
    """Return the cursor of the page before: empty if that is the first, None if there is none."""
    if not (point := _read_cursor(cursor)):
        return None
    # A page's cursor is the last row of the page before it.
    earlier = rows_before(board, league, point, limit)
    return str(Cursor.at(earlier[0])) if len(earlier) == limit else ""


def all_ranked(board: Board, league: League | None) -> Iterator[Row]:
    """Yield every row of a board, without its game. The board is read a part at a time."""
    for rank, row in ranked(_all_rows(board, league), key=lambda row: row.standing.score):
        row.rank, row.game = rank, None
        yield row


def _all_rows(board: Board, league: League | None) -> Iterator[Row]:
    cursor = None
    while part := rows_after(board, league, cursor, _ROWS_PER_QUERY):
        _complete_rows(board, part)
        yield from part
        cursor = Cursor.at(part[-1])


def _row_of_viewer(board: Board, viewer: Player, fetched: Sequence[Row]) -> Row | None:
    """Return the viewer's row. A guest has none stored, and gets the one they would have."""
    if not viewer.is_guest:
        own = (row for row in fetched if row.player_id == viewer.pk)
        return next(own, None) or row_of(board, viewer.pk)
    if board.measure.is_for_bots:
        return None
    cards, day = scorecards_of([viewer.pk]), board.period.first
    history = histories_of(cards, [board], results_of(cards, [day]))[viewer.pk]
    if not (standing := board.measure.standing(board.period, history)):
        return None
    skills = {result.game_id: result.skill for result in history.results.get(day, ())}
    skill = skills.get(standing.game_id) if standing.game_id else None
    return Row.of(viewer.pk, None, standing, skill)


def _around(
    board: Board,
    league: League | None,
    me: Row,
    fetched: Sequence[Row],
    *,
    is_first: bool,
    is_last: bool,
) -> list[Row]:
    """Return a row between its neighbours, which are queried only if `fetched` lacks them."""
    point = Cursor.at(me)
    above = [row for row in fetched if Cursor.at(row) < point][-_NEIGHBOURS:]
    below = [row for row in fetched if Cursor.at(row) > point][:_NEIGHBOURS]
    is_on_page = me in fetched
    if not (is_on_page and (is_first or len(above) == _NEIGHBOURS)):
        above = rows_before(board, league, point, _NEIGHBOURS)
    if not (is_on_page and (is_last or len(below) == _NEIGHBOURS)):
        below = rows_after(board, league, point, _NEIGHBOURS)
    return [*above, me, *below]


def _days_needed(board: Board, viewer: Player | None) -> int | None:
    least = board.measure.least_days.get(board.period.span)
    if least is None or viewer is None or viewer.is_bot:
        return None
    return max(0, least - board.measure.values(scorecard_of(viewer)).during(board.period).days)


def _complete_rows(board: Board, rows: Sequence[Row]) -> None:
    """Give rows the figures that their measure takes from scorecards, if it takes any."""
    if board.measure.shows_scorecard:
        cards = scorecards_of({row.player_id for row in rows})
        for row in rows:
            board.measure.complete_row(row, cards[row.player_id].during(board.period))


def _read_cursor(cursor: str) -> Cursor | None:
    try:
        return Cursor.read(cursor) if cursor else None
    except ValueError as error:
        raise ValidationError({"cursor": str(error)}) from error


@prepared
def _earlier_deal(day: date) -> QuerySet[Deal, tuple[int]]:
    return Deal.objects.filter(series=Series.SITE, date__lt=day).values_list("pk")[:1]


@prepared
def _latest_try(player_id: int, days: list[date]) -> QuerySet[Game]:
    on_those_days = Deal.objects.filter(series=Series.SITE, date__in=days)
    games = Game.objects.filter(player=player_id, kind=Kind.FIRST, deal__in=on_those_days)
    return games.select_related("deal").order_by("-started_at")[:1]

"""Boards as the pages, the API and the CSV files show them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import islice

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from common.errors import NotFound
from common.players.models import Player
from common.queries import prepared
from common.ranking import ranked
from games.accuracy import accuracy
from games.days import DAY
from games.engine import WINNING_SCORE
from games.models import Deal, Game, Kind, Series
from games.selectors import deals
from games.selectors.visibility import may_see_solution
from leaderboards.measures import MEASURES, Board, Row, Standing
from leaderboards.models import League
from leaderboards.periods import Period, read_period
from leaderboards.scorecards import Scorecard
from leaderboards.selectors.entries import (
    Cursor,
    NamedEntry,
    entries_after,
    entries_before,
    entry_of,
    score_counts,
)
from leaderboards.selectors.results import histories_of, results_of, scorecard_of, scorecards_of

_NEIGHBOURS = 2
_ENTRIES_PER_QUERY = 2000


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
    # How many players share each rank of `results`.
    sharing: Mapping[int, int]
    tied_with_me: int


def find_board(written_period: str, name: str, today: date | None = None) -> Board:
    """Read a board from the words in an address. Pass `today` if it is already known."""
    try:
        period = read_period(written_period, today or deals.today())
    except ValueError:
        raise NotFound(
            _("A period is a day, a week such as 2026-W52, a month or all, and not in the future.")
        ) from None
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
    entry = _entry_of_viewer(board, player, [])
    return entry.standing if entry else None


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
    found = entries_after(board, league, start, limit + 1) if limit else []
    listed, around = found[:limit], []
    mine = _entry_of_viewer(board, viewer, found) if viewer else None
    if mine and neighbours:
        is_first, is_last = start is None, len(found) <= limit
        around = _around(board, league, mine, found, is_first=is_first, is_last=is_last)
    shown = [*listed, *around, *([mine] if mine else [])]
    scores = {entry.standing.score for entry in shown}
    counts = score_counts(board, scores, league)
    ranks = {score: counts.rank_of(score) for score in scores}
    rows = _rows(board, [(ranks[entry.standing.score], entry) for entry in shown])
    if others := [pk for pk, row in rows.items() if row.game and pk != (viewer and viewer.pk)]:
        deal = deal or deal_of_board(board)
        if not (deal and may_see_solution(deal, viewer)):
            rows |= {pk: rows[pk]._replace(game=None) for pk in others}
    percentile = None
    if mine:
        rows[mine.player_id] = rows[mine.player_id]._replace(is_me=True)
        percentile = counts.percentile_of(mine.standing.score, is_counted=bool(mine.player))
    histogram = [counts.by_score.get(score, 0) for score in range(WINNING_SCORE + 1)]

    def sharing(entry: NamedEntry) -> int:
        return counts.by_score.get(entry.standing.score, 0)

    return BoardPage(
        board=board,
        results=[rows[entry.player_id] for entry in listed],
        next_cursor=str(listed[-1].cursor) if len(found) > limit else None,
        players=counts.players,
        me=rows[mine.player_id] if mine else None,
        percentile=percentile,
        around_me=[rows[entry.player_id] for entry in around],
        histogram=histogram if board.period.span == "day" else None,
        days_needed=_days_needed(board, viewer),
        sharing={ranks[each.standing.score]: sharing(each) for each in listed},
        tied_with_me=max(0, sharing(mine) - bool(mine.player)) if mine else 0,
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
    # A page's cursor is the last entry of the page before it.
    earlier = entries_before(board, league, point, limit)
    return str(earlier[0].cursor) if len(earlier) == limit else ""


def all_ranked(board: Board, league: League | None) -> Iterator[Row]:
    """Yield every row of a board, without its game. The board is read a part at a time."""
    entries = ranked(_all_entries(board, league), key=lambda entry: entry.standing.score)
    while part := list(islice(entries, _ENTRIES_PER_QUERY)):
        yield from (row._replace(game=None) for row in _rows(board, part).values())


def _all_entries(board: Board, league: League | None) -> Iterator[NamedEntry]:
    cursor = None
    while part := entries_after(board, league, cursor, _ENTRIES_PER_QUERY):
        yield from part
        cursor = part[-1].cursor


def _entry_of_viewer(
    board: Board, viewer: Player, found: Sequence[NamedEntry]
) -> NamedEntry | None:
    """Return the viewer's entry. A guest has none stored, and gets the one they would have."""
    if not viewer.is_guest:
        listed = (entry for entry in found if entry.player_id == viewer.pk)
        return next(listed, None) or entry_of(board, viewer.pk)
    if board.measure.is_for_bots:
        return None
    cards, day = scorecards_of([viewer.pk]), board.period.first
    history = histories_of(cards, [board], results_of(cards, [day]))[viewer.pk]
    if not (standing := board.measure.standing(board.period, history)):
        return None
    skills = {result.game_id: result.skill for result in history.results.get(day, ())}
    skill = skills.get(standing.game_id) if standing.game_id else None
    return NamedEntry(viewer.pk, None, skill, standing)


def _around(
    board: Board,
    league: League | None,
    mine: NamedEntry,
    found: Sequence[NamedEntry],
    *,
    is_first: bool,
    is_last: bool,
) -> list[NamedEntry]:
    """Return an entry between its neighbours, taking them from the page `found` if it has them."""
    above = [entry for entry in found if entry.cursor < mine.cursor][-_NEIGHBOURS:]
    below = [entry for entry in found if entry.cursor > mine.cursor][:_NEIGHBOURS]
    is_on_page = mine in found
    if not (is_on_page and (is_first or len(above) == _NEIGHBOURS)):
        above = entries_before(board, league, mine.cursor, _NEIGHBOURS)
    if not (is_on_page and (is_last or len(below) == _NEIGHBOURS)):
        below = entries_after(board, league, mine.cursor, _NEIGHBOURS)
    return [*above, mine, *below]


def _days_needed(board: Board, viewer: Player | None) -> int | None:
    least = board.measure.least_days.get(board.period.span)
    if least is None or viewer is None or viewer.is_bot:
        return None
    return max(0, least - board.measure.values(scorecard_of(viewer)).during(board.period).days)


def _rows(board: Board, entries: Sequence[tuple[int, NamedEntry]]) -> dict[int, Row]:
    """Turn entries, each with its rank, into rows by player's id."""
    period, measure = board
    player_ids = [entry.player_id for _rank, entry in entries]
    cards = scorecards_of(player_ids) if measure.shows_scorecard else {}
    rows = {}
    for rank, (player_id, name, skill, standing) in entries:
        card = cards[player_id].during(period) if cards else Scorecard()
        row = measure.row(rank, name, standing, card)
        if skill is not None:
            row = row._replace(skill=skill, accuracy=accuracy(skill))
        rows[player_id] = row
    return rows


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

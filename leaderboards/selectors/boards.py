"""Boards as the pages, the API and the CSV files show them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from acesup_site.common.errors import NotFound
from acesup_site.common.players import Player
from games.engine import WINNING_SCORE
from games.models import Game
from games.selectors.deals import opened_deals, today
from games.selectors.visibility import may_see_solution
from leaderboards.measures import BEST, MEASURES, SKILL, Board, Standing
from leaderboards.models import Entry, League
from leaderboards.periods import read_period
from leaderboards.scorecards import skill_of_points
from leaderboards.selectors.entries import (
    Cursor,
    NamedEntry,
    entries_after,
    entries_before,
    entries_of,
    score_counts,
)
from leaderboards.selectors.results import histories_of, results_of, scorecard_of, scorecards_of

_NEIGHBOURS = 2
_ENTRIES_PER_QUERY = 2000


class RankedEntry(NamedTuple):
    rank: int
    player: str | None
    cleared: int
    days: int
    wins: int
    game: UUID | None
    skill: float | None
    is_me: bool = False


@dataclass(frozen=True)
class BoardPage:
    board: Board
    results: list[RankedEntry]
    next_cursor: str | None
    players: int
    me: RankedEntry | None
    percentile: int | None
    around_me: list[RankedEntry]
    histogram: list[int] | None
    days_needed: int | None


def find_board(written_period: str, name: str) -> Board:
    try:
        period = read_period(written_period, today())
    except ValueError:
        raise NotFound(
            _("A period is a day, a week such as 2026-W52, a month or all, and not in the future.")
        ) from None
    if not (measure := MEASURES.get(name)):
        raise ValidationError({"board": f"Choose one of {', '.join(MEASURES)}."})
    if period.span not in measure.spans:
        reason = _("Only a day has a best board: totals count first tries.")
        if measure is not BEST:
            reason = _("Skill is ranked over a week, a month or all time, not over one day.")
        raise ValidationError({"board": reason})
    return Board(period, measure)


def standing_on(board: Board, player: Player) -> Standing | None:
    """For a guest, the standing that they would have."""
    if not player.is_guest:
        entries = Entry.objects.filter(board=board.key, player=player)
        return next(map(Entry.standing_of, entries.values_list(*Entry.STANDING_COLUMNS)), None)
    if board.measure.is_for_bots:
        return None
    cards = scorecards_of([player.pk])
    history = histories_of(cards, [board], results_of(cards, [board.period.first]))[player.pk]
    return board.measure.standing(board.period, history)


def page_of(
    board: Board,
    viewer: Player | None,
    *,
    league: League | None = None,
    cursor: str = "",
    limit: int = 50,
) -> BoardPage:
    entries = entries_of(board, league)
    found = entries_after(entries, _read_cursor(cursor), limit + 1) if limit else []
    listed, around, mine = found[:limit], [], None
    if viewer and (standing := standing_on(board, viewer)):
        mine = NamedEntry(viewer.pk, viewer.username, standing)
        above = entries_before(entries, mine.cursor, _NEIGHBOURS)
        around = [*above, mine, *entries_after(entries, mine.cursor, _NEIGHBOURS)]
    scores = {entry.standing.score for entry in listed + around}
    counts = score_counts(board, scores, league)
    by_player = _ranked(board, listed + around, {score: counts.rank_of(score) for score in scores})
    shows_games = _shows_games(board, viewer)

    def ranked(entry: NamedEntry) -> RankedEntry:
        if viewer is not None and entry.player_id == viewer.pk:
            return by_player[entry.player_id]._replace(is_me=True)
        return (
            by_player[entry.player_id]
            if shows_games
            else by_player[entry.player_id]._replace(game=None)
        )

    percentile = None
    if mine:
        percentile = counts.percentile_of(mine.standing.score, is_counted=bool(mine.player))
    histogram = [counts.by_score.get(score, 0) for score in range(WINNING_SCORE + 1)]
    return BoardPage(
        board=board,
        results=list(map(ranked, listed)),
        next_cursor=str(listed[-1].cursor) if len(found) > limit else None,
        players=counts.players,
        me=ranked(mine) if mine else None,
        percentile=percentile,
        around_me=list(map(ranked, around)),
        histogram=histogram if board.period.span == "day" else None,
        days_needed=_days_needed(board, viewer),
    )


def previous_cursor(
    board: Board, league: League | None, cursor: str, limit: int = 50
) -> str | None:
    """The cursor of the page before this one: empty for the first page, None on it."""
    if not (point := _read_cursor(cursor)):
        return None
    # A cursor is the last entry of the page before.
    earlier = entries_before(entries_of(board, league), point, limit)
    return str(earlier[0].cursor) if len(earlier) == limit else ""


def all_ranked(board: Board, league: League | None) -> Iterator[RankedEntry]:
    """A whole board, read a part at a time, without its games."""
    cursor, listed = None, 0
    ranks: dict[int, int] = {}
    while part := entries_after(entries_of(board, league), cursor, _ENTRIES_PER_QUERY):
        for position, entry in enumerate(part, start=listed + 1):
            ranks.setdefault(entry.standing.score, position)
        yield from (each._replace(game=None) for each in _ranked(board, part, ranks).values())
        cursor, listed = part[-1].cursor, listed + len(part)


def _shows_games(board: Board, viewer: Player | None) -> bool:
    if board.period.span != "day":
        return False
    deal = opened_deals().filter(date=board.period.first).only("series", "settles_at").first()
    return deal is not None and may_see_solution(deal, viewer)


def _days_needed(board: Board, viewer: Player | None) -> int | None:
    if board.measure is not SKILL or viewer is None or viewer.is_bot:
        return None
    return SKILL.days_needed(board.period, scorecard_of(viewer))


def _ranked(
    board: Board, entries: Sequence[NamedEntry], ranks: Mapping[int, int]
) -> dict[int, RankedEntry]:
    """By player's id, with the figures that an entry does not store. `ranks` is by score."""
    skills: dict[UUID | None, float | None] = {}
    if game_ids := [entry.standing.game_id for entry in entries if entry.standing.game_id]:
        skills |= Game.objects.filter(pk__in=game_ids).values_list("pk", "skill")
    cards = scorecards_of([each.player_id for each in entries]) if board.measure is SKILL else {}
    ranked = {}
    for player_id, name, (score, _reached_at, days, wins, game_id) in entries:
        entry = RankedEntry(ranks[score], name, score, days, wins, game_id, skills.get(game_id))
        if cards:
            cleared = cards[player_id].cleared.during(board.period)
            wins = cleared.days_with(WINNING_SCORE)
            entry = entry._replace(cleared=cleared.total, wins=wins, skill=skill_of_points(score))
        ranked[player_id] = entry
    return ranked


def _read_cursor(cursor: str) -> Cursor | None:
    try:
        return Cursor.read(cursor) if cursor else None
    except ValueError as error:
        raise ValidationError({"cursor": str(error)}) from error

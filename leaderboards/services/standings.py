"""The one write path, which keeps the boards and the seasons equal to what the games imply.

Finishing, signing up, hiding, voiding and mending all go the same way: read the games of the days
that changed, put them on the scorecard, work out the entries that those days touch, and store the
difference.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from datetime import date
from typing import Any

from django.db.models import QuerySet

from common.counters import add_counts
from common.players.models import Player
from common.queries import prepared
from common.ranking import BAND
from games.days import DAY
from games.models import Deal
from leaderboards.awards.services import reconsider_awards
from leaderboards.measures import Board, Standing, boards_of
from leaderboards.models import Entry, PlayerScorecard, Tally
from leaderboards.scorecards import Outcome, Scorecard
from leaderboards.seasons.services import standings as season_standings
from leaderboards.selectors.results import ResultsByDay, histories_of, results_of, scorecards_of

TALLY_KEY = ("board", "band", "bucket", "shard")

# Standings by player's id and board's key.
Standings = dict[tuple[int, str], Standing]


def results_changed(players: Sequence[Player], deals: Sequence[Deal] | None) -> None:
    """Bring seasons and boards up to date with the locked players' games on these deals.

    None stands for a change to the players themselves, such as a new name or being hidden.
    """
    # Seasons come first, because every writer locks the boards' tallies last.
    if deals is None:
        season_standings.players_changed(players)
        refresh(players, None)
        reconsider_awards(players)
        return
    season_standings.results_changed(players, deals)
    if days := {deal.date for deal in deals if deal.is_on_boards}:
        refresh(players, days)
        if any(deal.is_settled for deal in deals):
            reconsider_awards(players, since=min(days))


def refresh(players: Sequence[Player], days: Collection[date] | None) -> None:
    """Bring the boards up to date with the players' games on `days`, or on every day if None.

    The caller must hold the players' locks.
    """
    ids = [player.pk for player in players]
    # Ties are nearly always decided by the two days before. For a single player, reading those
    # now is cheaper than a second query later.
    earlier = {day - ago * DAY for day in days or () for ago in (1, 2)} if len(ids) == 1 else set()
    results = results_of(ids, None if days is None else {*days, *earlier})
    before = scorecards_of(ids)
    cards = _refresh_scorecards(before, results, days)
    touched = {day for by_day in results.values() for day in by_day} if days is None else days
    boards = {board for day in touched for board in boards_of(day)}
    if days is not None:
        boards = {
            board
            for board in boards
            if any(board.measure.may_change(before[each], cards[each]) for each in ids)
        }
    listed = [player for player in players if player.is_listed]
    histories = histories_of({player.pk: cards[player.pk] for player in listed}, boards, results)
    wanted = {
        (player.pk, board.key): standing
        for player in listed
        for board in boards
        if board.measure.is_for_bots == player.is_bot
        and (standing := board.measure.standing(board.period, histories[player.pk]))
    }
    _store(stored_standings(ids, None if days is None else boards), wanted)


def withdraw(player: Player) -> None:
    """Take a player off every board."""
    _store(stored_standings([player.pk], None), {})
    reconsider_awards([player])


def stored_standings(player_ids: Collection[int], boards: Iterable[Board] | None) -> Standings:
    """Return what is stored of the players on `boards`, or on every board if that is None."""
    keys = None if boards is None else [board.key for board in boards]
    rows = _stored_entries(list(player_ids), keys)
    return {row[:2]: Entry.standing_of(row[2:]) for row in rows}


def tally_keys(board: str, player_id: int, score: int) -> Iterable[tuple[str, int, int, int]]:
    """Yield the keys of the tallies that count this player's score."""
    band, shard = score // BAND, player_id % Tally.SHARDS
    yield board, band, score, shard
    # Band 0 has no sum. Every daily game's score is in it, so each would wait for that row.
    if band:
        yield board, Tally.OF_BANDS, band, shard


@prepared
def _stored_entries(player_ids: list[int], boards: list[str] | None) -> QuerySet[Entry, Any]:
    entries = Entry.objects.filter(player__pk__in=player_ids)
    if boards is not None:
        entries = entries.filter(board__in=boards)
    return entries.values_list("player_id", "board", *Entry.STANDING_COLUMNS)


def _refresh_scorecards(
    stored: dict[int, Scorecard], results: dict[int, ResultsByDay], days: Collection[date] | None
) -> dict[int, Scorecard]:
    cards = {}
    for player_id, by_day in results.items():
        card = Scorecard() if days is None else stored[player_id]
        for day in by_day if days is None else days:
            first = next((each for each in by_day.get(day, ()) if each.is_first), None)
            outcome = Outcome.of(first.cleared, first.skill) if first else None
            card = card.with_outcome(day, outcome, first.bonus if first else None)
        cards[player_id] = card
    PlayerScorecard.objects.bulk_create(
        [PlayerScorecard.of(pk, card) for pk, card in cards.items() if card != stored[pk]],
        update_conflicts=True,
        unique_fields=["player"],
        update_fields=PlayerScorecard.COLUMNS,
    )
    return cards


def _store(stored: Standings, wanted: Standings) -> None:
    counts: Counter[tuple[str, int, int, int]] = Counter()
    changed = []
    gone: dict[int, list[str]] = {}
    for (player_id, board), standing in wanted.items():
        if standing != stored.get((player_id, board)):
            counts.update(tally_keys(board, player_id, standing.score))
            changed.append(Entry.of(player_id, board, standing))
    for (player_id, board), standing in stored.items():
        if standing != wanted.get((player_id, board)):
            counts.subtract(tally_keys(board, player_id, standing.score))
        if (player_id, board) not in wanted:
            gone.setdefault(player_id, []).append(board)
    for player_id, boards in gone.items():
        Entry.objects.filter(player=player_id, board__in=boards).delete()
    Entry.objects.bulk_create(
        changed,
        update_conflicts=True,
        unique_fields=["player", "board"],
        update_fields=Entry.STANDING_COLUMNS,
    )
    # The tallies come last, because their rows are shared and stay locked until the commit.
    add_counts(Tally, TALLY_KEY, "players", counts)

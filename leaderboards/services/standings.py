"""Keeps scorecards, entries and tallies equal to what the games imply.

Finishing, signing up, hiding, voiding and mending all go the same way: read the games of the days
that changed, put them on the scorecard, work out the entries that those days touch, and store the
difference.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from datetime import date

from acesup_site.common.counters import add_counts
from acesup_site.common.players import Player
from games.days import DAY
from leaderboards.measures import SKILL, Board, Standing, boards_of
from leaderboards.models import Entry, PlayerScorecard, Tally
from leaderboards.ranking import BAND
from leaderboards.scorecards import Scorecard
from leaderboards.selectors.results import ResultsByDay, histories_of, results_of, scorecards_of

TALLY_KEY = ("board", "band", "bucket", "shard")

# By player's id and board's key.
Standings = dict[tuple[int, str], Standing]


def refresh(players: Sequence[Player], days: Collection[date] | None) -> None:
    """The players must be locked. Without `days`, all is worked out again from their games."""
    ids = [player.pk for player in players]
    # The days just before nearly always decide a tie, and for one player a query costs more than
    # its rows.
    earlier = {day - ago * DAY for day in days or () for ago in (1, 2)} if len(ids) == 1 else set()
    results = results_of(ids, None if days is None else {*days, *earlier})
    before = scorecards_of(ids)
    cards = _refresh_scorecards(before, results, days)
    touched = {day for by_day in results.values() for day in by_day} if days is None else days
    boards = {board for day in touched for board in boards_of(day)}
    if days is not None and all(cards[each].skill == before[each].skill for each in ids):
        boards = {board for board in boards if board.measure is not SKILL}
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
    _store(stored_standings([player.pk], None), {})


def stored_standings(player_ids: Collection[int], boards: Iterable[Board] | None) -> Standings:
    entries = Entry.objects.filter(player__in=player_ids)
    if boards is not None:
        entries = entries.filter(board__in=[board.key for board in boards])
    rows = entries.values_list("player_id", "board", *Entry.STANDING_COLUMNS)
    return {row[:2]: Entry.standing_of(row[2:]) for row in rows}


def tally_keys(board: str, player_id: int, score: int) -> Iterable[tuple[str, int, int, int]]:
    band, shard = score // BAND, player_id % Tally.SHARDS
    yield board, band, score, shard
    # Band 0 needs no sum of its own. That spares a day's board a row that every result would hit.
    if band:
        yield board, Tally.OF_BANDS, band, shard


def _refresh_scorecards(
    stored: dict[int, Scorecard], results: dict[int, ResultsByDay], days: Collection[date] | None
) -> dict[int, Scorecard]:
    cards = {}
    for player_id, by_day in results.items():
        card = Scorecard() if days is None else stored[player_id]
        for day in by_day if days is None else days:
            first_tries = ((r.cleared, r.skill) for r in by_day.get(day, ()) if r.is_first)
            card = card.with_game(day, *next(first_tries, (None, None)))
        cards[player_id] = card
    columns = {pk: (*card.cleared, *card.skill) for pk, card in cards.items() if card != stored[pk]}
    PlayerScorecard.objects.bulk_create(
        [
            PlayerScorecard(pk=pk, **dict(zip(PlayerScorecard.COLUMNS, values, strict=True)))
            for pk, values in columns.items()
        ],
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
            columns = dict(zip(Entry.STANDING_COLUMNS, (-standing[0], *standing[1:]), strict=True))
            changed.append(Entry(board=board, player_id=player_id, **columns))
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
    # Last, because these rows are shared and stay locked until the commit.
    add_counts(Tally, TALLY_KEY, "players", counts)

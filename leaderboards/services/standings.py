"""Keeps entries and tallies equal to what the games imply.

Finishing, signing up, hiding, voiding and auditing all go the same way: work out what a player's
entries should be, and store the difference.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from acesup_site.common.counters import add_counts
from acesup_site.common.players import Player
from leaderboards.models import Entry, Tally
from leaderboards.ranking import BAND, Standing, boards_of, standings_of
from leaderboards.selectors.results import results_of

TALLY_KEY = ("board", "band", "bucket", "shard")


class Change(NamedTuple):
    player_id: int
    board: str
    stored: Entry | None
    wanted: Standing | None


def refresh(players: Sequence[Player], day: date | None) -> None:
    """The players must be locked. With a `day`, only the boards that it touches are looked at."""
    apply(list(changes_for(players, day)))


def withdraw(player: Player) -> None:
    entries = Entry.objects.filter(player=player)
    apply([Change(player.pk, entry.board, entry, None) for entry in entries])


def changes_for(players: Sequence[Player], day: date | None) -> Iterator[Change]:
    entries = Entry.objects.filter(player__in=[player.pk for player in players])
    boards = {board.key for board in boards_of(day)} if day else None
    if boards:
        entries = entries.filter(board__in=boards)
    stored = {(entry.player_id, entry.board): entry for entry in entries}
    listed = [player for player in players if player.is_listed]
    results = results_of([player.pk for player in listed], day)
    for player in listed:
        for board, wanted in standings_of(results[player.pk], is_bot=player.is_bot).items():
            if boards is None or board in boards:
                entry = stored.pop((player.pk, board), None)
                if entry is None or entry.standing != wanted:
                    yield Change(player.pk, board, entry, wanted)
    for (player_id, board), entry in stored.items():
        yield Change(player_id, board, entry, None)


def apply(changes: Sequence[Change]) -> None:
    counts: Counter[tuple[str, int, int, int]] = Counter()
    for player_id, board, stored, wanted in changes:
        if stored:
            counts.subtract(tally_keys(board, player_id, stored.standing.cleared))
        if wanted:
            counts.update(tally_keys(board, player_id, wanted.cleared))
    if gone := [each.stored.pk for each in changes if each.stored and not each.wanted]:
        Entry.objects.filter(pk__in=gone).delete()
    Entry.objects.bulk_create(
        [_entry(each.player_id, each.board, each.wanted) for each in changes if each.wanted],
        update_conflicts=True,
        unique_fields=["player", "board"],
        update_fields=["minus_cleared", "reached_at", "days", "wins", "game_id"],
    )
    # Last, because these rows are shared and stay locked until the commit.
    add_counts(Tally, TALLY_KEY, "players", counts)


def tally_keys(board: str, player_id: int, cleared: int) -> Iterable[tuple[str, int, int, int]]:
    band, shard = cleared // BAND, player_id % Tally.SHARDS
    yield board, band, cleared, shard
    # Band 0 needs no sum of its own. That spares a day's board a row that every result would hit.
    if band:
        yield board, Tally.OF_BANDS, band, shard


def _entry(player_id: int, board: str, standing: Standing) -> Entry:
    return Entry(
        board=board,
        player_id=player_id,
        minus_cleared=-standing.cleared,
        reached_at=standing.reached_at,
        days=standing.days,
        wins=standing.wins,
        game_id=standing.game_id,
    )

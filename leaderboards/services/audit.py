"""Checks scorecards, entries and tallies against the games. It is safe while people play."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from django.db import transaction
from django.db.models import Count, F, Value
from django.db.models.functions import Mod

from common.batches import let_others_write, read_in_batches
from common.counters import add_counts
from common.players.models import Player
from common.players.selectors import lock_players
from leaderboards.measures import Result, Standing, boards_of
from leaderboards.models import Entry, Tally
from leaderboards.scorecards import Outcome, Scorecard
from leaderboards.selectors.results import results_of, scorecards_of
from leaderboards.services import standings

_PLAYERS_PER_BATCH = 20


def audit_entries(*, mend: bool) -> Iterator[str]:
    """Describe each scorecard or entry that differs from the games, and mend it if asked."""
    for batch in read_in_batches(Player.objects.all(), _PLAYERS_PER_BATCH):
        # A batch is read without a lock, so a game that ends meanwhile looks like a difference.
        # Each player who differs is therefore checked again under their lock.
        for player_id in _differences(batch):
            with transaction.atomic():
                locked = lock_players([player_id])
                differences = _differences(locked).get(player_id, [])
                if mend and differences:
                    standings.refresh(locked, None)
            let_others_write()
            yield from differences


def _differences(players: Sequence[Player]) -> dict[int, list[str]]:
    ids = [player.pk for player in players]
    results, cards = results_of(ids, None), scorecards_of(ids)
    stored, expected = standings.stored_standings(ids, None), {}
    differences = defaultdict(list)
    for player in players:
        tries = [result for of_day in results[player.pk].values() for result in of_day]
        if not _is_scorecard_of(cards[player.pk], tries):
            differences[player.pk].append(
                f"player {player.pk}: the scorecard differs from the games"
            )
        if player.is_listed:
            for board, standing in _expected_standings(tries, is_bot=player.is_bot).items():
                expected[player.pk, board] = standing
    for player_id, board in sorted({key for key, _ in stored.items() ^ expected.items()}):
        had, wanted = (each.get((player_id, board), "nothing") for each in (stored, expected))
        differences[player_id].append(
            f"player {player_id} on {board}: stored {had}, should be {wanted}"
        )
    return differences


def _is_scorecard_of(card: Scorecard, results: Sequence[Result]) -> bool:
    firsts = [each for each in results if each.is_first]
    expected = {each.day: (Outcome.of(each.cleared, each.skill), each.bonus) for each in firsts}
    days = {day for values in card for day, _value in values.items()}
    return {day: (card.on(day), card.bonus.on(day)) for day in days} == expected


def _expected_standings(results: Sequence[Result], *, is_bot: bool) -> dict[str, Standing]:
    """Work out a player's standings from all of their games, without their scorecard."""
    by_board = defaultdict(list)
    for result in results:
        for board in boards_of(result.day):
            by_board[board].append(result)
    return {
        board.key: standing
        for board, tries in by_board.items()
        if board.measure.is_for_bots == is_bot
        and (standing := board.measure.naive_standing(board.period, tries))
    }


def audit_tallies(*, mend: bool) -> Iterator[str]:
    """Name each board whose tallies differ from its entries, and mend them if asked."""
    boards = Entry.objects.values_list("board").union(Tally.objects.values_list("board"))
    for (board,) in sorted(boards):
        if missing := _missing_from_tallies(board):
            if mend:
                add_counts(Tally, standings.TALLY_KEY, "players", missing)
                let_others_write()
            yield f"board {board}: {len(missing)} counts differ from its entries"


def _missing_from_tallies(board: str) -> dict[tuple[str, int, int, int], int]:
    entries = (
        Entry.objects.filter(board=board)
        .annotate(band=Value(None, Tally._meta.get_field("band")), bucket=-F("minus_score"))
        .annotate(shard=Mod("player_id", Tally.SHARDS))
        .values_list("band", "bucket", "shard")
        .annotate(players=Count("pk"))
    )
    tallies = Tally.objects.filter(board=board).values_list("band", "bucket", "shard", "players")
    missing: Counter[tuple[str, int, int, int]] = Counter()
    # One statement reads both at the same instant, so a game that finishes meanwhile is no error.
    for band, bucket, shard, players in tallies.union(entries, all=True):
        if band is None:
            missing.update(dict.fromkeys(standings.tally_keys(board, int(shard), bucket), players))
        else:
            missing[board, band, bucket, int(shard)] -= players
    return {key: amount for key, amount in missing.items() if amount}

"""Checks the derived data against its source, and mends it. Safe while people play."""

from collections import Counter
from collections.abc import Iterator

from django.contrib.auth import get_user_model
from django.db import transaction
from django.db.models import Count, F, Value
from django.db.models.functions import Mod

from acesup_site.common.counters import add_counts
from acesup_site.common.players import lock_players
from leaderboards.models import Entry, Tally
from leaderboards.services import standings

_PLAYERS_PER_BATCH = 100


def audit_entries(*, mend: bool) -> Iterator[str]:
    ids = get_user_model().objects.order_by("pk").values_list("pk", flat=True)
    last = 0
    while batch := list(ids.filter(pk__gt=last)[:_PLAYERS_PER_BATCH]):
        with transaction.atomic():
            changes = list(standings.changes_for(lock_players(batch), None))
            if mend:
                standings.apply(changes)
        for player_id, board, stored, wanted in changes:
            had = stored.standing if stored else "nothing"
            yield f"player {player_id} on {board}: stored {had}, should be {wanted or 'nothing'}"
        last = batch[-1]


def audit_tallies(*, mend: bool) -> Iterator[str]:
    boards = Entry.objects.values_list("board").union(Tally.objects.values_list("board"))
    for (board,) in sorted(boards):
        if missing := _missing_from_tallies(board):
            if mend:
                add_counts(Tally, standings.TALLY_KEY, "players", missing)
            yield f"board {board}: {len(missing)} counts differ from its entries"


def _missing_from_tallies(board: str) -> dict[tuple[str, int, int, int], int]:
    entries = (
        Entry.objects.filter(board=board)
        .annotate(band=Value(None, Tally._meta.get_field("band")), bucket=-F("minus_cleared"))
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

"""Checks what the arena stores against its source. Safe while bots play."""

from collections.abc import Iterator
from functools import reduce

from django.db import transaction

from acesup_site.common.players import lock_players
from games.engine import EngineError
from games.kit.scoring import Totals
from leaderboards.arena.models import Entry, Run, RunStatus
from leaderboards.arena.scoring import score_tables, store_pooled

RUNS_SAMPLED = 2


def audit_arena(*, mend: bool, sample: int | None = RUNS_SAMPLED) -> Iterator[str]:
    """Score again the latest runs, or all that still have their logs, and add up every entry."""
    logged = Run.objects.filter(status=RunStatus.DONE, log__isnull=False).order_by("-played_at")
    for run_id in list(logged.values_list("pk", flat=True)[:sample]):
        for run in logged.filter(pk=run_id).select_related("entry", "log"):
            yield from (f"run {run_id}: {found}" for found in _run(run, mend=mend))
    for pk, player in list(Entry.objects.order_by("pk").values_list("pk", "player")):
        with transaction.atomic():
            lock_players([player])
            entries = Entry.objects.filter(pk=pk)
            differences = [found for entry in entries for found in _entry(entry, mend=mend)]
        yield from (f"arena entry {pk}: {found}" for found in differences)


def _run(run: Run, *, mend: bool) -> Iterator[str]:
    try:
        totals, _ = score_tables(run, run.log, slice(0, None))
    except EngineError as error:
        yield f"a log is refused: {error}"
        return
    if totals != run.totals:
        yield f"stored as {run.totals}, scores {totals}"
        if mend:
            Run.objects.filter(pk=run.pk).update(**totals._asdict())


def _entry(entry: Entry, *, mend: bool) -> Iterator[str]:
    runs = entry.runs.filter(status=RunStatus.DONE).defer("mistakes")
    kept = reduce(Totals.plus, (run.totals for run in runs), Totals())
    if entry.games != kept.games + entry.purged_games:
        yield f"pools {entry.games} games, of {kept.games + entry.purged_games} played"
    # Of purged runs only the number of games is left to check.
    totals = entry.totals if entry.purged_games else kept
    floor = totals.floor(entry.rules) if totals.games else None
    if (totals, floor) != (entry.totals, entry.floor):
        yield f"stored as {entry.totals} at {entry.floor}, adds up to {totals} at {floor}"
        if mend:
            store_pooled(entry, totals)

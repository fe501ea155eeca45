"""Checks the arena's stored figures against its logs. It is safe to run while bots play."""

from collections.abc import Iterator
from functools import reduce

from django.db import transaction

from common.players.selectors import lock_players
from games.arena.models import BotVersion, Run, RunStatus
from games.arena.scoring import score_tables, store_pooled
from games.engine import EngineError
from games.kit.scoring import Totals
from games.solver import REFERENCE_VERSION

RUNS_SAMPLED = 2


def audit_arena(*, mend: bool, sample: int | None = RUNS_SAMPLED) -> Iterator[str]:
    """Score again the latest runs, or all that still have their logs, and add up every entry."""
    # A run that an earlier reference scored would get other figures, and is not wrong for that.
    logged = Run.objects.filter(
        status=RunStatus.DONE, log__isnull=False, reference_version=REFERENCE_VERSION
    ).order_by("-played_at")
    for run_id in list(logged.values_list("pk", flat=True)[:sample]):
        for run in logged.filter(pk=run_id).select_related("entry", "log"):
            yield from (f"run {run_id}: {difference}" for difference in _run(run, mend=mend))
    for pk, player in list(BotVersion.objects.order_by("pk").values_list("pk", "player")):
        with transaction.atomic():
            lock_players([player])
            entries = BotVersion.objects.filter(pk=pk)
            differences = [
                difference for entry in entries for difference in _entry(entry, mend=mend)
            ]
        yield from (f"arena entry {pk}: {difference}" for difference in differences)


def _run(run: Run, *, mend: bool) -> Iterator[str]:
    try:
        totals, _ = score_tables(run, run.log, slice(0, None))
    except EngineError as error:
        yield f"a log is refused: {error}"
        return
    if totals != run.totals:
        yield f"stored as {run.totals}, scores {totals}"
        if mend:
            Run.objects.filter(pk=run.pk).update(**Run.fields_for(totals, run.entry.rules))


def _entry(entry: BotVersion, *, mend: bool) -> Iterator[str]:
    runs = entry.runs.filter(status=RunStatus.DONE).defer("mistakes")
    stored = reduce(Totals.plus, (run.totals for run in runs), Totals())
    if entry.games != stored.games + entry.purged_games:
        yield f"pools {entry.games} games, of {stored.games + entry.purged_games} played"
    # Once runs have been deleted, only the entry's number of games can still be checked.
    totals = entry.totals if entry.purged_games else stored
    floor = totals.floor(entry.rules) if totals.games else None
    # Shifting totals to a new reference rounds them, which can move the floor by a hundredth.
    if totals != entry.totals or abs((floor or 0) - (entry.floor or 0)) > 0.01:
        yield f"stored as {entry.totals} at {entry.floor}, adds up to {totals} at {floor}"
        if mend:
            store_pooled(entry, totals)

"""Runs, and who may see them."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _

from acesup_site.common.errors import NotFound
from acesup_site.common.players import Player
from games.engine import RULE_SETS, Position
from games.kit.scoring import Totals
from leaderboards.arena import tables
from leaderboards.arena.models import Entry, Run, RunStatus


class RunState(NamedTuple):
    """A run at the start of a round. It has no positions once play is over."""

    run: Run
    round: int
    positions: list[Position] | None


def runs_of(player: Player) -> QuerySet[Run]:
    return Run.objects.filter(entry__player=player).select_related("entry").order_by("-started_at")


def own_run(id: UUID, player: Player) -> Run:
    if run := runs_of(player).filter(pk=id).first():
        return run
    raise _no_such_run()


def visible_run(id: UUID, viewer: Player | None) -> Run:
    """Its bot's alone, until it is scored."""
    run = Run.objects.filter(pk=id).select_related("entry__player").first()
    if run and run.entry.player == viewer:
        return run
    if run and run.status == RunStatus.DONE and run.entry.player.is_listed:
        return run
    raise _no_such_run()


def _no_such_run() -> NotFound:
    return NotFound(_("There is no such run, or it is no longer kept."))


def latest_runs(entries: Iterable[int | None]) -> dict[int, UUID]:
    """Each entry's latest scored run."""
    done = Run.objects.filter(entry=OuterRef("pk"), status=RunStatus.DONE).order_by("-played_at")
    found = Entry.objects.filter(pk__in=list(filter(None, entries)))
    return dict(found.values_list("pk", Subquery(done.values("pk")[:1])))


def state_of(run: Run) -> RunState:
    """Read afresh in one query, so that the round and the piles belong together."""
    run = Run.objects.select_related("entry", "log").get(pk=run.pk)
    if run.status != RunStatus.PLAYING or run.is_overdue:
        return RunState(run, run.round, None)
    rules = RULE_SETS[run.entry.rules]
    positions = tables.unpack_positions(run.log.decks, run.log.piles, run.round, rules)
    return RunState(run, run.round, positions)


def figures(totals: Totals, rules: str) -> dict[str, Any]:
    return {
        "games": totals.games,
        "cleared": round(totals.mean_cleared, 3),
        "wins": totals.wins,
        "adjusted": round(totals.adjusted(rules), 3),
        "error": round(totals.error, 4),
    }


def summary(run: Run) -> dict[str, Any]:
    """The clock abandons a run. The task that stores this may come a little later."""
    return {
        "id": run.pk,
        "status": RunStatus.SCORING if run.is_overdue else run.status,
        "version": run.entry.version,
        "rules": run.entry.rules,
        "started_at": run.started_at,
        "abandoned": run.abandoned or run.is_overdue,
        **(figures(run.totals, run.entry.rules) if run.status == RunStatus.DONE else {}),
    }


def exported_entries(player: Player) -> Iterator[dict[str, Any]]:
    """Never a deck, which would show a run's stock before it is dealt."""
    for entry in Entry.objects.filter(player=player).order_by("pk"):
        yield {
            "version": entry.version,
            "rules": entry.rules,
            **(figures(entry.totals, entry.rules) if entry.games else {}),
            "runs": [_exported_run(run) for run in entry.runs.order_by("started_at")],
        }


def _exported_run(run: Run) -> dict[str, Any]:
    lines = run.log.moves.split("\n") if hasattr(run, "log") else []
    return {
        **summary(run),
        "mistakes": run.mistakes if run.status == RunStatus.DONE else [],
        "moves": [" ".join(line.split()) for line in lines],
    }

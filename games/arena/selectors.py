"""Reads runs and entries, and puts them in the form that pages and the API show."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import OuterRef, Subquery

from common.jobs.claims import has_failed
from common.players.models import Player
from common.ranking import ranked
from games.arena import tables
from games.arena.models import BotVersion, Run, RunStatus
from games.arena.visibility import listed_entries
from games.engine import RULE_SETS, Position
from games.kit.scoring import Totals

SCORING_JOB = "arena runs"
# This status is never stored. A run shows it while the scoring job has given up on it.
FAILED = "failed"
# The API's last page ends at row 1,200. One more row shows that the list goes on.
LONGEST_LIST = 1201


class RunState(NamedTuple):
    """A run at the start of a round. It has no positions once play is over."""

    run: Run
    round: int
    positions: list[Position] | None


def board_rows(rules: str) -> list[dict[str, Any]]:
    """Return a board's rows, ranked by the low end of each interval. Equal rows share a rank."""
    entries = listed_entries(rules)
    best = entries.select_related("player").order_by("-floor", "pk")[:LONGEST_LIST]
    landmarks = RULE_SETS[rules].landmarks
    everyone: list[tuple[Totals, str, str, int | None]] = [
        *((Totals(*sums), name, "built-in", None) for name, sums in landmarks.items()),
        *((entry.totals, str(entry.player), entry.version, entry.pk) for entry in best),
    ]
    everyone.sort(key=lambda each: -each[0].floor(rules))
    rows = ranked(everyone[:LONGEST_LIST], key=lambda each: each[0].floor(rules))
    return [
        {
            "rank": rank,
            "player": player,
            "version": version,
            "landmark": entry is None,
            "entry": entry,
            **figures(totals, rules),
        }
        for rank, (totals, player, version, entry) in rows
    ]


def latest_runs(entries: Iterable[int | None]) -> dict[int, UUID]:
    """Return the id of each entry's latest scored run."""
    done = Run.objects.filter(entry=OuterRef("pk"), status=RunStatus.DONE).order_by("-played_at")
    versions = BotVersion.objects.filter(pk__in=list(filter(None, entries)))
    return dict(versions.values_list("pk", Subquery(done.values("pk")[:1])))


def state_of(run: Run) -> RunState:
    """Return a run's current tables. It is read again, so that its round and piles agree."""
    run = Run.objects.select_related("entry", "log").get(pk=run.pk)
    if run.status != RunStatus.PLAYING or run.is_overdue:
        return RunState(run, run.round, None)
    rules = RULE_SETS[run.entry.rules]
    positions = tables.unpack_positions(run.log.decks, run.log.piles, run.round, rules)
    return RunState(run, run.round, positions)


def figures(totals: Totals, rules: str) -> dict[str, Any]:
    """Return the rounded figures that are shown for some totals."""
    return {
        "games": totals.games,
        "cleared": round(totals.mean_cleared, 3),
        "wins": totals.wins,
        "adjusted": round(totals.adjusted(rules), 3),
        "error": round(totals.error, 4),
    }


def status_of(run: Run) -> str:
    """Return the status to show. A run is abandoned by the clock, before a worker stores that."""
    if run.status == RunStatus.SCORING and has_failed(SCORING_JOB, run):
        return FAILED
    return RunStatus.SCORING if run.is_overdue else run.status


def summary(run: Run) -> dict[str, Any]:
    """Return what is shown of a run, apart from its tables and its mistakes."""
    return {
        "id": run.pk,
        "status": status_of(run),
        "version": run.entry.version,
        "rules": run.entry.rules,
        "started_at": run.started_at,
        "abandoned": run.abandoned or run.is_overdue,
        **(figures(run.totals, run.entry.rules) if run.status == RunStatus.DONE else {}),
    }


def exported_entries(player: Player) -> Iterator[dict[str, Any]]:
    """Yield a bot's entries for its export. Decks are left out: they would show undealt cards."""
    for entry in BotVersion.objects.filter(player=player).order_by("pk"):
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

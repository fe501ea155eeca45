"""The analysis worker's job of scoring finished runs, a few tables in each batch."""

from typing import TypedDict

from django.db import transaction

from common.jobs.jobs import Job
from common.players.selectors import lock_players
from games.arena import tables
from games.arena.models import (
    MOST_LOGS_PER_BOT,
    BotVersion,
    Run,
    RunLog,
    RunStatus,
)
from games.arena.selectors import SCORING_JOB
from games.engine import RULE_SETS, cards_dealt, write
from games.kit.scoring import Totals, score_game
from games.services.deals import site_series
from games.solver import REFERENCE_VERSION

MOST_MISTAKES = 5
_TABLES_PER_BATCH = 50


class Mistake(TypedDict):
    """A game's worst round.

    It holds the game too, so that it can be shown after the log is gone.
    """

    table: int
    round: int
    cost: float
    kind: str
    better: str
    dealt: str
    moves: str


def score_tables(run: Run, log: RunLog, part: slice) -> tuple[Totals, list[Mistake]]:
    """Return the totals of some of a run's tables, and the worst mistake made at each."""
    rules, key = RULE_SETS[run.entry.rules], f"{site_series().secret}:{run.pk}"
    games = zip(
        tables.unpack_decks(log.decks, part), tables.unpack_logs(log.moves, part), strict=True
    )
    totals, mistakes = Totals(), []
    for table, (deck, moves) in enumerate(games, start=part.start):
        figures, skill = score_game(deck, moves, rules, key)
        totals = totals.plus(figures)
        worst = min(skill.rounds, key=lambda each: each.skill)
        if worst.kind:
            mistakes.append(
                Mistake(
                    table=table,
                    round=worst.round,
                    cost=-worst.skill,
                    kind=worst.kind.value,
                    better=write(worst.reference_moves),
                    dealt=write(cards_dealt(deck, moves)),
                    moves=write(moves),
                )
            )
    return totals, mistakes


def store_pooled(entry: BotVersion, totals: Totals) -> None:
    """Store an entry's totals, and the figure by which they rank it."""
    floor = totals.floor(entry.rules) if totals.games else None
    BotVersion.objects.filter(pk=entry.pk).update(
        **BotVersion.fields_for(totals, entry.rules), floor=floor
    )


def _score_some(run: Run) -> None:
    """Score a run's next few tables. After the last, add the run to its entry."""
    log, end = run.log, run.games + _TABLES_PER_BATCH
    added, new_mistakes = score_tables(run, log, slice(run.games, end))
    totals, is_done = run.totals.plus(added), end > log.decks.count("\n")
    mistakes = sorted([*run.mistakes, *new_mistakes], key=lambda each: -each["cost"])[
        :MOST_MISTAKES
    ]
    with transaction.atomic():
        lock_players([run.entry.player_id])
        # The update names the count that was read, so that two workers cannot add a table twice.
        stored = Run.objects.filter(pk=run.pk, status=RunStatus.SCORING, games=run.games).update(
            **Run.fields_for(totals, run.entry.rules),
            reference_version=run.reference_version if run.games else REFERENCE_VERSION,
            mistakes=mistakes,
            status=RunStatus.DONE if is_done else RunStatus.SCORING,
        )
        if stored and is_done:
            entry = BotVersion.objects.get(pk=run.entry_id)
            store_pooled(entry, entry.totals.plus(totals))
            _drop_older_logs(entry.player_id)


def _drop_older_logs(player_id: int) -> None:
    logs = RunLog.objects.filter(run__entry__player=player_id, run__status=RunStatus.DONE)
    older = logs.order_by("-run__played_at").values_list("pk", flat=True)[MOST_LOGS_PER_BOT:]
    RunLog.objects.filter(pk__in=list(older)).delete()


score_runs = Job(
    SCORING_JOB,
    lambda: (
        Run.objects.filter(status=RunStatus.SCORING).select_related("entry").order_by("played_at")
    ),
    _score_some,
    interval=2,
    queue="analysis",
    priority=50,
    batch_size=1,
)

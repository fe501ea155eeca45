"""The jobs that end abandoned runs, and delete old runs and logs."""

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from common.jobs.jobs import UNTIL_DONE, Job
from common.players.selectors import lock_players
from games.arena import models, scoring  # noqa: F401 - `scoring` declares a job
from games.arena.models import BotVersion, Run, RunLog, RunStatus


def _abandoned_runs() -> QuerySet[Run]:
    before = timezone.now() - models.ABANDONED_AFTER
    return Run.objects.filter(status=RunStatus.PLAYING, played_at__lte=before)


def _end_run(run: Run) -> None:
    _abandoned_runs().filter(pk=run.pk).update(status=RunStatus.SCORING, abandoned=True)


def _old_runs() -> QuerySet[Run]:
    before = timezone.now() - models.RUN_RETENTION
    return Run.objects.filter(status=RunStatus.DONE, played_at__lt=before)


def _superseded_runs() -> QuerySet[Run]:
    """Return the old runs but each entry's latest, which stays so that its mistakes can be seen."""
    later = Run.objects.filter(
        status=RunStatus.DONE, entry=OuterRef("entry"), played_at__gt=OuterRef("played_at")
    )
    return _old_runs().filter(Exists(later)).select_related("entry")


@transaction.atomic
def _delete_run(run: Run) -> None:
    """Delete a run. Its games stay in its entry's totals."""
    lock_players([run.entry.player_id])
    if Run.objects.filter(pk=run.pk).delete()[0]:
        BotVersion.objects.filter(pk=run.entry_id).update(
            purged_games=F("purged_games") + run.games
        )


end_abandoned_runs = Job(
    "abandoned arena runs", _abandoned_runs, _end_run, UNTIL_DONE, interval=300
)
delete_old_logs = Job(
    "old arena logs",
    lambda: RunLog.objects.filter(run__in=_old_runs()).only("pk"),
    RunLog.delete,
    UNTIL_DONE,
    interval=300,
)
delete_old_runs = Job("old arena runs", _superseded_runs, _delete_run, UNTIL_DONE, interval=300)

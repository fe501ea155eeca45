"""The names of the analysis worker's jobs, and how its measuring of games is going."""

from django.db.models import Min
from django.utils import timezone

from common.jobs import claims
from common.jobs.jobs import A_FEW_TIMES
from games.models import Game

SKILL, REVIEWS = "skill", "reviews"


def skill_has_failed(game: Game) -> bool:
    """Whether the worker has given up measuring a finished game."""
    if game.skill is not None or game.finished_at is None:
        return False
    # It cannot have given up before its first retry, which spares a game's last request a query.
    is_recent = timezone.now() - game.finished_at <= A_FEW_TIMES.first_wait
    return not is_recent and claims.has_failed(SKILL, game)


def oldest_unmeasured_age() -> float | None:
    """The seconds since the oldest game that waits for its marks ended, or None if none waits."""
    waiting = claims.without_failed(
        SKILL, Game.objects.filter(skill=None, finished_at__isnull=False)
    )
    oldest = waiting.aggregate(oldest=Min("finished_at"))["oldest"]
    return (timezone.now() - oldest).total_seconds() if oldest else None

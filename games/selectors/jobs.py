"""The names of the analysis worker's jobs, and whether one of them has given up on a game."""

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

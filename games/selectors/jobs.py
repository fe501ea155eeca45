"""The names of the analysis worker's jobs, and whether one of them has given up on a game."""

from django.db.models import Model, QuerySet
from django.utils import timezone

from acesup_site.work import claims
from acesup_site.work.claims import Row, failed_claims  # noqa: F401
from acesup_site.work.jobs import A_FEW_TIMES
from games.models import Game

SKILL, REVIEWS = "skill", "reviews"
_OLD = {"game": SKILL, "review": REVIEWS, "run": "arena runs"}


def skill_has_failed(game: Game) -> bool:
    """Whether the worker has given up measuring a finished game."""
    if game.skill is not None or game.finished_at is None:
        return False
    # It cannot have given up before its first retry, which spares a game's last request a query.
    is_recent = timezone.now() - game.finished_at <= A_FEW_TIMES.first_wait
    return not is_recent and claims.has_failed(SKILL, game)


def has_failed(row: Model) -> bool:
    return claims.has_failed(_OLD[str(row._meta.model_name)], row)


def without_failed(owed: QuerySet[Row]) -> QuerySet[Row]:
    return claims.without_failed(_OLD[str(owed.model._meta.model_name)], owed)


def due(owed: QuerySet[Row]) -> QuerySet[Row]:
    return without_failed(owed)

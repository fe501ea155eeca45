"""Which of the analysis worker's jobs may be tried now, and which have failed for good."""

from typing import TypeVar
from uuid import UUID

from django.db.models import Model, Q, QuerySet
from django.db.models.functions import Cast
from django.utils import timezone

from games.models import Claim, Game

Row = TypeVar("Row", bound=Model)


def claim_key(row: Model) -> dict[str, str]:
    # Both databases cast a UUID's bare digits back to the key that they store.
    key = row.pk.hex if isinstance(row.pk, UUID) else str(row.pk)
    return {"job": row._meta.label_lower, "key": key}


def failed_claims() -> QuerySet[Claim]:
    return Claim.objects.filter(attempts__gte=Claim.MOST_ATTEMPTS, due_at__lte=timezone.now())


def has_failed(row: Model) -> bool:
    return failed_claims().filter(**claim_key(row)).exists()


def skill_has_failed(game: Game) -> bool:
    if game.skill is not None or game.finished_at is None:
        return False
    # Spares the request that ends a game a query.
    return timezone.now() - game.finished_at > Claim.PAUSE and has_failed(game)


def without_failed(owed: QuerySet[Row]) -> QuerySet[Row]:
    return _without(owed, failed_claims())


def due(owed: QuerySet[Row]) -> QuerySet[Row]:
    """Not with a worker, not pausing after an error, and not failed."""
    held = Q(due_at__gt=timezone.now()) | Q(attempts__gte=Claim.MOST_ATTEMPTS)
    return _without(owed, Claim.objects.filter(held))


def _without(owed: QuerySet[Row], claims: QuerySet[Claim]) -> QuerySet[Row]:
    meta = owed.model._meta
    keys = claims.filter(job=meta.label_lower).values_list(Cast("key", meta.pk))
    return owed.exclude(pk__in=keys)

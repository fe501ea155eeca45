"""Reading claims: which items of a job have failed. Selectors of any app may ask here."""

from typing import Any, TypeVar
from uuid import UUID

from django.db.models import Model, QuerySet
from django.db.models.functions import Cast
from django.utils import timezone

from common.jobs.models import Claim

Row = TypeVar("Row", bound=Model)


def key_of(row: Model) -> str:
    """A row's primary key as a claim stores it."""
    # Both databases cast a UUID's bare digits back to the key that they store.
    return row.pk.hex if isinstance(row.pk, UUID) else str(row.pk)


def keys_of(claims: QuerySet[Claim], rows: QuerySet[Any]) -> QuerySet[Claim, Any]:
    """A subquery of the claims' keys, cast so that they compare with the keys of `rows`."""
    key = rows.model._meta.pk
    return claims.values_list(Cast("key", key.target_field if key.is_relation else key))


def claim_on(job: str, row: Model) -> QuerySet[Claim]:
    return Claim.objects.filter(job=job, key=key_of(row))


def failed_claims() -> QuerySet[Claim]:
    """The claims on items that their jobs have given up."""
    return Claim.objects.filter(is_last_attempt=True, due_at__lte=timezone.now())


def has_failed(job: str, row: Model) -> bool:
    """Whether the job of this name has given up on a row."""
    return failed_claims().filter(job=job, key=key_of(row)).exists()


def without_failed(job: str, rows: QuerySet[Row]) -> QuerySet[Row]:
    """The rows, less those that the job of this name has given up."""
    return rows.exclude(pk__in=keys_of(failed_claims().filter(job=job), rows))

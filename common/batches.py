import time
from collections.abc import Iterator
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)

# A writer that finds SQLite locked sleeps, for up to a tenth of a second at a time.
_LONGEST_SLEEP_OF_A_WRITER = 0.1


def let_others_write() -> None:
    """Pause between a long job's transactions.

    SQLite does not queue writers, so a save could starve.
    """
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(1.1 * _LONGEST_SLEEP_OF_A_WRITER)


def read_in_batches(rows: QuerySet[Row], size: int) -> Iterator[list[Row]]:
    """Read rows in order of primary key.

    Unlike `iterator`, this holds no cursor while the caller writes.
    """
    remaining = rows = rows.order_by("pk")
    while batch := list(remaining[:size]):
        remaining = rows.filter(pk__gt=batch[-1].pk)
        yield batch


def read_each(rows: QuerySet[Row], batch_size: int) -> Iterator[Row]:
    """Yield the rows of `read_in_batches` one by one."""
    for batch in read_in_batches(rows, batch_size):
        yield from batch


def delete_in_batches(rows: QuerySet[Any], size: int = 1000) -> None:
    """Delete rows in short transactions, so that no save has to wait long."""
    while batch := list(rows.values_list("pk", flat=True)[:size]):
        rows.filter(pk__in=batch).delete()
        if len(batch) == size:
            let_others_write()

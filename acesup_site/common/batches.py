import time
from typing import Any

from django.db import connection
from django.db.models import QuerySet

# A writer that finds SQLite locked sleeps, for up to a tenth of a second at a time.
_LONGEST_SLEEP_OF_A_WRITER = 0.1


def let_others_write() -> None:
    """Call between a long job's transactions. SQLite keeps no queue, so a save could starve."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(1.1 * _LONGEST_SLEEP_OF_A_WRITER)


def delete_in_batches(rows: QuerySet[Any], size: int = 1000) -> None:
    """Each batch is a short transaction of its own, so no save waits long."""
    while batch := list(rows.values_list("pk", flat=True)[:size]):
        rows.filter(pk__in=batch).delete()
        if len(batch) == size:
            let_others_write()

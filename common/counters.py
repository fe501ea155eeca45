from collections.abc import Mapping, Sequence
from typing import Any

from django.db import connection
from django.db.models import Model

_ROWS_PER_STATEMENT = 2000


def add_counts(
    model: type[Model],
    key_columns: Sequence[str],
    count_column: str,
    amounts: Mapping[Any, int],
) -> list[int]:
    """Add to counters atomically, making the rows that are missing. Returns the new counts.

    `amounts` is keyed by tuples of `key_columns`, which must be unique together.
    The ORM's upsert can replace a value, but not add to it.
    """
    quote = connection.ops.quote_name
    table, count = quote(model._meta.db_table), quote(count_column)
    keys = ", ".join(map(quote, key_columns))
    placeholder = f"({', '.join(['%s'] * (len(key_columns) + 1))})"
    # Every writer takes its rows in the same order, so none can deadlock.
    rows = sorted((*key, amount) for key, amount in amounts.items() if amount)
    counts = []
    with connection.cursor() as cursor:
        for start in range(0, len(rows), _ROWS_PER_STATEMENT):
            batch = rows[start : start + _ROWS_PER_STATEMENT]
            cursor.execute(
                f"INSERT INTO {table} ({keys}, {count}) "
                f"VALUES {', '.join([placeholder] * len(batch))} "
                f"ON CONFLICT ({keys}) DO UPDATE SET {count} = {table}.{count} + EXCLUDED.{count} "
                f"RETURNING {count}",
                [value for row in batch for value in row],
            )
            counts += [total for (total,) in cursor.fetchall()]
    return counts

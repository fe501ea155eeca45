"""Writing many rows with one prepared statement.

These stand in for `bulk_create` and `bulk_update` on the path that every finished game takes,
where building the ORM's statements cost several times as much as running them.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model


def upsert_rows(
    model: type[Model], keys: Sequence[str], fields: Sequence[str], rows: Sequence[Sequence[Any]]
) -> None:
    """Insert rows, or replace the `fields` of those that exist. A row is its keys, then fields."""
    if rows:
        names = [*keys, *fields]
        changes = ", ".join(f"{each} = EXCLUDED.{each}" for each in _columns(model, fields))
        action = f"UPDATE SET {changes}" if fields else "NOTHING"
        _execute(
            f"INSERT INTO {model._meta.db_table} ({', '.join(_columns(model, names))})"
            f" VALUES ({', '.join(['%s'] * len(names))})"
            f" ON CONFLICT ({', '.join(_columns(model, keys))}) DO {action}",
            [_field(model, name) for name in names],
            rows,
        )


def update_rows(changed: Sequence[Model], fields: Sequence[str]) -> None:
    """Store these fields of models whose primary key is `id`."""
    if changed:
        model, names = type(changed[0]), [*fields, "id"]
        changes = ", ".join(f"{each} = %s" for each in _columns(model, fields))
        _execute(
            f"UPDATE {model._meta.db_table} SET {changes} WHERE id = %s",
            [_field(model, name) for name in names],
            ([getattr(each, name) for name in names] for each in changed),
        )


def _field(model: type[Model], name: str) -> Any:
    return model._meta.get_field(name)


def _columns(model: type[Model], names: Sequence[str]) -> list[str]:
    return [connection.ops.quote_name(_field(model, name).column) for name in names]


def _execute(sql: str, fields: Sequence[Any], rows: Iterable[Sequence[Any]]) -> None:
    database = connections[DEFAULT_DB_ALIAS]
    parameters = [
        [field.get_db_prep_save(value, database) for field, value in zip(fields, row, strict=True)]
        for row in rows
    ]
    with database.cursor() as cursor:
        cursor.executemany(sql, parameters)

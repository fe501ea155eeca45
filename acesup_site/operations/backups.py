"""One backup format for both databases: gzipped JSON lines, a header and then rows by table.

The header lists the migrations that had run. A restore builds that very schema, loads the rows
and migrates on from there, so an old backup opens in a later version, which `dumpdata`'s do not.
"""

import gzip
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from common import environment, keys
from common.startup import check_database

_FORMAT = {"format": "acesup backup", "version": 1}
_ROWS_PER_LINE = 1000

Migrations = list[tuple[str, str]]


def write_backup(path: Path) -> int:
    """Write a consistent copy while the site runs. Returns the number of rows."""
    if path.is_dir():
        raise CommandError(f"{path} is a folder. Give a file's name, such as {path / 'acesup.gz'}.")
    draft = path.with_name(f"{path.name}.part")
    # A file that is left over would keep its own permissions.
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600, exist_ok=False)
    try:
        with _snapshot(), gzip.open(draft, "wt", compresslevel=3) as file:
            total = _write_tables(file)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return total


def restore_backup(path: Path) -> int:
    """Fill an empty database. If that fails, it stays empty. Returns the number of rows."""
    check_database()
    if connection.introspection.table_names():
        raise CommandError("The database is not empty: restore into a new one.")
    # Read through once first, so that a cut-off file is found before anything is written.
    for _ in _read_lines(path):
        pass
    lines = _read_lines(path)
    header = next(lines)
    migrations = [(app, name) for app, name in header["migrations"]]
    executor = MigrationExecutor(connection)
    if set(migrations) - set(executor.loader.graph.nodes):
        raise CommandError("The backup is from a later version: upgrade first.")
    plan = {step: None for each in migrations for step in executor.loader.graph.forwards_plan(each)}
    with connection.constraint_checks_disabled(), transaction.atomic():
        executor.migrate(None, [(executor.loader.graph.nodes[step], False) for step in plan])
        # On PostgreSQL this also defers again the constraints that migrating made immediate.
        connection.check_constraints()
        tables = _tables(migrations)
        total = sum(_insert(tables[line["table"]], line["columns"], line["rows"]) for line in lines)
        connection.check_constraints()
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
                cursor.execute(statement)
    for name, value in header["secrets"].items():
        environment.store_secret(name, settings.ACESUP_DATA_DIR, value)
    call_command("migrate", verbosity=0)
    keys.record_secrets(header["secrets"])
    return total


@contextmanager
def _snapshot() -> Iterator[None]:
    """Hold a read-only transaction. `atomic` would take SQLite's write lock, and stop all play."""
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _write_tables(file: IO[str]) -> int:
    migrations = sorted(MigrationExecutor(connection).loader.applied_migrations)
    if not migrations:
        raise CommandError("The database is empty: check ACESUP_DATA_DIR and DATABASE_URL.")
    keys.check_secrets()
    secrets = keys.current_secrets()
    print(json.dumps({**_FORMAT, "migrations": migrations, "secrets": secrets}), file=file)
    total = 0
    for table, model in _tables(migrations).items():
        columns = [field.attname for field in model._meta.concrete_fields]
        rows = model._base_manager.order_by("pk").values_list(*columns).iterator()
        while batch := list(islice(rows, _ROWS_PER_LINE)):
            line = {"table": table, "columns": columns, "rows": batch}
            print(json.dumps(line, default=str), file=file)
            total += len(batch)
    return total


def _read_lines(path: Path) -> Iterator[dict[str, Any]]:
    try:
        with gzip.open(path, "rt") as file:
            header = json.loads(file.readline())
            if not isinstance(header, dict) or not _FORMAT.items() <= header.items():
                raise CommandError(f"{path} is not a backup that this version can read.")
            yield header
            yield from map(json.loads, file)
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise CommandError(f"{path} is not a whole backup: {error}") from error


def _tables(migrations: Migrations) -> dict[str, type[Model]]:
    state = MigrationExecutor(connection).loader.project_state(migrations)
    return {each._meta.db_table: each for each in state.apps.get_models(include_auto_created=True)}


def _insert(model: type[Model], columns: list[str], rows: list[list[Any]]) -> int:
    """Insert rows with plain SQL, because the ORM would stamp them with the time of the restore."""
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    fields = [by_name[column] for column in columns]
    quote = connection.ops.quote_name
    names = ", ".join(quote(str(field.column)) for field in fields)
    placeholders = ", ".join(["%s"] * len(fields))
    values = [
        [
            field.get_db_prep_save(field.to_python(value), connection)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in rows
    ]
    with connection.cursor() as cursor:
        table = quote(model._meta.db_table)
        cursor.executemany(f"INSERT INTO {table} ({names}) VALUES ({placeholders})", values)
    return len(rows)

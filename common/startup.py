"""Prepares the database when a command starts. Commands that share a data folder take turns."""

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from filelock import FileLock

from common import agreement, keys


def start_lock() -> FileLock:
    return FileLock(settings.ACESUP_DATA_DIR / "start.lock")


def check_database() -> None:
    """Refuse a PostgreSQL database that is not UTF-8, which would fail on some players' names."""
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        [encoding] = cursor.execute("SHOW server_encoding").fetchone()
    if encoding != "UTF8":
        raise CommandError(
            f"The database (DATABASE_URL) has the {encoding} encoding, and UTF8 is needed. Make "
            "one with `createdb -E UTF8 -T template0`; `backup` and `restore` move a site into it."
        )


def migrate(*, changes_settings: bool = False) -> None:
    """Migrate the database unless it has other secrets, and then refuse any other disagreement."""
    check_database()
    keys.check_secrets()
    with start_lock():
        call_command("migrate", verbosity=0)
    agreement.check(changes_settings=changes_settings)

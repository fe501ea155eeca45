"""Prepares the database when a command starts. Commands that share a data folder take turns."""

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from filelock import FileLock

from common.keys import check_secrets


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


def migrate() -> None:
    """Migrate the database, unless it belongs to a site with other secrets."""
    check_database()
    check_secrets(records=False)
    with start_lock():
        call_command("migrate", verbosity=0)
    check_secrets(records=True)

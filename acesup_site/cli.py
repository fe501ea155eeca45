"""The `acesup` command, which is also `manage.py`."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor


def main() -> None:
    if sys.argv[1:2] == ["backup"] and not {"-h", "--help"} & set(sys.argv):
        os.environ["ACESUP_NEEDS_SECRETS"] = "backup"
    try:
        settings.INSTALLED_APPS  # noqa: B018 - loads the settings, so a wrong one fails here
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    try:
        execute_from_command_line(sys.argv)
    except DatabaseError:
        if sys.argv[1] not in ("migrate", "serve") and _lacks_migrations():
            sys.exit(
                "The database is empty, or from an earlier release. Check ACESUP_DATA_DIR and "
                "DATABASE_URL, or run `migrate` first."
            )
        raise


def _lacks_migrations() -> bool:
    try:
        executor = MigrationExecutor(connection)
        return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
    except DatabaseError:
        return False

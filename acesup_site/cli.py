"""The `acesup` command, which is also `manage.py`."""

import os
import sys
from contextlib import suppress

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError, OperationalError

from common.database import write_fault


def main() -> None:
    if sys.argv[1:2] == ["backup"] and not {"-h", "--help"} & set(sys.argv):
        os.environ["ACESUP_NEEDS_SECRETS"] = "backup"
    try:
        settings.INSTALLED_APPS  # noqa: B018 - loads the settings, so a wrong one fails here
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except (DatabaseError, OSError) as error:
        if cause := _known_cause(error):
            sys.exit(cause)
        raise


def _known_cause(error: Exception) -> str | None:
    """Return a line for the operator, if the disk or the state of the database is to blame."""
    if write_fault(error) == "disk_full":
        return "A disk is full: check those of the data folder (ACESUP_DATA_DIR) and the database."
    if sys.argv[1] == "serve" and isinstance(error, OperationalError):
        return f"The database (DATABASE_URL) is not answering: {str(error).splitlines()[0]}"
    if isinstance(error, OSError) or sys.argv[1] in ("migrate", "serve"):
        return None
    # This can be imported only after Django has been set up.
    from common.agreement import disagreements

    with suppress(DatabaseError):
        return disagreements().get("migrations")
    return None

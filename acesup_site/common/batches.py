import time

from django.db import connection

# A writer that finds SQLite locked sleeps, for up to a tenth of a second at a time.
_LONGEST_SLEEP_OF_A_WRITER = 0.1


def let_others_write() -> None:
    """Call between a long job's transactions. SQLite keeps no queue, so a save could starve."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(1.1 * _LONGEST_SLEEP_OF_A_WRITER)

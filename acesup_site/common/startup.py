"""Set-up that commands on one data folder must take in turns."""

from django.conf import settings
from django.core.management import call_command
from filelock import FileLock


def start_lock() -> FileLock:
    return FileLock(settings.ACESUP_DATA_DIR / "start.lock")


def migrate() -> None:
    with start_lock():
        call_command("migrate", verbosity=0)

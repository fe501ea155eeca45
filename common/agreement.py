"""Whether this process has the same migrations, secrets and shared settings as the database."""

import logging
import time
from functools import lru_cache
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from common import keys
from common.models import SiteKey

_SECONDS_BETWEEN_CHECKS = 5
_SHARED_SETTINGS = ("ACESUP_TIME_ZONE", "ACESUP_RULES", "ACESUP_ACCESS")
# Listed by name, since Django's loader would import them all into every process.
_MIGRATIONS = {
    (app.label, file.stem)
    for app in apps.get_app_configs()
    for file in Path(app.path).glob("migrations/[0-9]*.py")
}


def disagreements(*, changes_settings: bool = False) -> dict[str, str]:
    """Return what differs, with its cause and cure. A new site gets this process's values."""
    applied = set(MigrationRecorder(connection).applied_migrations())
    if applied - _MIGRATIONS:
        return {"migrations": "The database is from a later release: upgrade this machine."}
    if _MIGRATIONS - applied:
        cure = "Check ACESUP_DATA_DIR and DATABASE_URL, or run `migrate` first."
        return {"migrations": f"The database is empty, or from an earlier release. {cure}"}
    keys.record_secrets(keys.current_secrets())
    if found := keys.wrong_secrets():
        return found
    store = SiteKey.objects.update_or_create if changes_settings else SiteKey.objects.get_or_create
    for name in _SHARED_SETTINGS:
        ours = getattr(settings, name)
        if (theirs := store(name=name, defaults={"value": ours})[0].value) != ours:
            cure = "Set it as on the other machines or, to change it, run: acesup changesettings"
            found[name] = f"{name} is {ours} here, but the site's is {theirs}. {cure}"
    return found


def check(*, changes_settings: bool = False) -> None:
    """Stop a command that disagrees with the database."""
    if found := disagreements(changes_settings=changes_settings):
        raise CommandError("\n".join(found.values()))


def holds() -> bool:
    """Tell whether a running part may work, as found in the last few seconds, and log why not."""
    return _holds_in(time.monotonic() // _SECONDS_BETWEEN_CHECKS)


@lru_cache(maxsize=1)
def _holds_in(period: float) -> bool:
    if found := disagreements():
        logging.getLogger(__name__).error("This part does no work. %s", " ".join(found.values()))
    return not found

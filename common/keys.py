"""What the database knows of the site's secrets.

It holds a fingerprint of each, so that a process with other secrets can be refused. It also holds
two keys that browsers depend on. These are derived from the site's first `SECRET_KEY`, and stay the
same when that is changed.
"""

from functools import cache
from hashlib import sha1

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils.crypto import salted_hmac

from common import environment
from common.models import SiteKey

PUSH_KEY, PLAYER_ID_KEY = "push", "player id"


def current_secrets() -> dict[str, str]:
    return {name: getattr(settings, name) for name in environment.SECRET_NAMES}


def record_secrets(secrets: dict[str, str]) -> None:
    """Make these the site's secrets, unless the database knows its own already."""
    if not SiteKey.objects.exists():
        values = {name: _fingerprint(secret) for name, secret in secrets.items()}
        values |= _derived_keys(secrets["SECRET_KEY"])
        rows = [SiteKey(name, value) for name, value in values.items()]
        SiteKey.objects.bulk_create(rows, ignore_conflicts=True)


def replace_secret(name: str, secret: str) -> None:
    SiteKey.objects.filter(name=name).update(value=_fingerprint(secret))


def wrong_secrets() -> dict[str, str]:
    """Return the cause and cure for each of this process's secrets that differs from the site's."""
    ours = {name: _fingerprint(secret) for name, secret in current_secrets().items()}
    known = SiteKey.objects.filter(name__in=ours).order_by("-name").values_list("name", "value")
    return {name: _cause_and_cure(name) for name, value in known if value != ours[name]}


def check_secrets() -> None:
    """Refuse to go on with other secrets than the site's, in a database of any release."""
    has_table = SiteKey._meta.db_table in connection.introspection.table_names()
    if has_table and (wrong := wrong_secrets()):
        raise CommandError("\n".join(wrong.values()))


def lasting_key(name: str) -> bytes:
    """Return `PUSH_KEY` or `PLAYER_ID_KEY`. A process reads them from the database once."""
    return bytes.fromhex(_lasting_keys(settings.SECRET_KEY)[name])


@cache
def _lasting_keys(secret_key: str) -> dict[str, str]:
    return _derived_keys(secret_key) | dict(SiteKey.objects.values_list("name", "value"))


def _derived_keys(secret_key: str) -> dict[str, str]:
    """Derive the lasting keys. Sites that do not store them yet depend on these very formulas."""
    push = salted_hmac("web push", "signing key", secret_key, algorithm="sha256")
    player_id = sha1(f"opaque id{secret_key}".encode())
    return {PUSH_KEY: push.hexdigest(), PLAYER_ID_KEY: player_id.hexdigest()}


def _fingerprint(secret: str) -> str:
    return salted_hmac("fingerprint", "", secret, algorithm="sha256").hexdigest()


def _cause_and_cure(name: str) -> str:
    file = environment.secret_file(name, settings.ACESUP_DATA_DIR)
    if environment.verbatim(name):
        source = f"The variable is set to another value, and overrides {file}"
    else:
        source = f"The variable is not set here, and {file} holds another value"
    return (
        f"{name} is not the one that this site's database knows. {source}. Set it as on the "
        f"machine that first ran the site, where the variable or the data folder's `{file.name}` "
        f"has it. If it is lost, or you mean to change it, run: acesup changesecret {name}"
    )

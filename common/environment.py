"""Reads environment variables. A wrong one stops the start, with a message that names it."""

import os
import re
import secrets
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NoReturn
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

SECRET_NAMES = ("SECRET_KEY", "ACESUP_DEAL_SECRET")
_SHORTEST_SECRET = 32
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}
_SWITCH = dict.fromkeys(("on", "true", "yes", "1"), True) | dict.fromkeys(
    ("off", "false", "no", "0"), False
)


def refuse(name: str, problem: str) -> NoReturn:
    raise ImproperlyConfigured(f"{name} {problem}.")


def verbatim(name: str) -> str:
    return os.environ.get(name, "").strip()


def text(name: str, default: str = "") -> str:
    return _unquoted(verbatim(name)) or default


def items(name: str) -> list[str]:
    return [_unquoted(item) for item in text(name).replace(",", " ").split()]


def _unquoted(value: str) -> str:
    """Remove the quotes around a value. A shell does so, but `docker run --env-file` does not."""
    quoted = re.fullmatch(r""""([^"]*)"|'([^']*)'""", value)
    return quoted[0][1:-1].strip() if quoted else value


def choice(name: str, options: Collection[str], default: str) -> str:
    value = text(name, default).lower()
    if value not in options:
        refuse(name, f"must be one of {', '.join(options)}, not {value!r}")
    return value


def switch(name: str, *, default: bool) -> bool:
    return _SWITCH[choice(name, _SWITCH, "on" if default else "off")]


def number(name: str, *, default: int, least: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or int(value) < least:
        refuse(name, f"must be a whole number from {least} up, not {value!r}")
    return int(value)


def url(name: str, schemes: Collection[str]) -> str:
    """Read a URL. A refusal never quotes the value, which may hold a password."""
    if not (value := text(name)):
        return ""
    try:
        parts = urlsplit(value)
        is_cut_short = "@" not in parts.netloc and ":" in parts.netloc and "@" in parts.query
        if parts.netloc and (
            "@" in parts.path + parts.fragment or (is_cut_short and not parts.path)
        ):
            refuse(name, "has a #, / or ? in its password: encode them as %23, %2F and %3F")
        # PostgreSQL takes a list of hosts.
        for host in parts.netloc.rpartition("@")[2].split(","):
            urlsplit(f"//{host}").port  # noqa: B018 - raises if it is not a number
    except ValueError:
        refuse(name, "is not a well-formed URL")
    if parts.scheme not in schemes:
        refuse(name, f"must begin with {' or '.join(f'{scheme}://' for scheme in schemes)}")
    return value


def origins(name: str) -> list[str]:
    """Read a list of origins, and write each as browsers do: no path, capitals or default port."""
    origins = []
    for item in items(name):
        scheme, _, rest = item.lower().partition("://")
        if scheme not in _DEFAULT_PORTS or not rest:
            refuse(name, "takes origins such as https://aces.example.org")
        origins.append(f"{scheme}://{rest.partition('/')[0].removesuffix(_DEFAULT_PORTS[scheme])}")
    return origins


def path_prefix(name: str) -> str:
    """Read a sub-path, and return it with a slash in front and none behind, or empty."""
    if (path := text(name).strip("/")) and not re.fullmatch(
        r"[\w.~-]+(/[\w.~-]+)*", path, re.ASCII
    ):
        refuse(name, "must be a path such as /aces")
    return path and f"/{path}"


def data_dir(name: str) -> Path:
    folder = Path(verbatim(name) or user_data_path("acesup")).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        refuse(name, f"must be a folder that can be written: {folder}: {error.strerror}")
    if not os.access(folder, os.W_OK):
        refuse(name, f"must be a folder that can be written: {folder}")
    return folder


def protect_sqlite(database: Path) -> None:
    """Make a SQLite database readable by its owner alone, and create it if it is missing.

    SQLite gives a new journal the permissions of its database.
    """
    database = database.resolve()
    with suppress(OSError):
        # Closing a file that SQLite has open would drop its locks, so only a new one is opened.
        database.touch(mode=0o600, exist_ok=False)
    for suffix in ("", "-wal", "-shm", "-journal"):
        _protect(Path(f"{database}{suffix}"))


def _protect(file: Path) -> None:
    """Close a file to other users, unless it is missing or is not this user's to change."""
    with suppress(OSError):
        if (mode := file.stat().st_mode) & 0o077:
            file.chmod(mode & 0o700)


def secret(name: str, folder: Path) -> str:
    """Read a secret. If the variable is not set, one is made once and kept in the data folder."""
    _protect(file := secret_file(name, folder))
    if value := verbatim(name):
        if len(value) < _SHORTEST_SECRET:
            refuse(name, f"must be at least {_SHORTEST_SECRET} characters long")
        return value
    with FileLock(folder / "secrets.lock"):
        if file.exists():
            return file.read_text().strip()
        # `cli` sets this for a command that is of use only with the secrets of an existing site.
        if command := verbatim("ACESUP_NEEDS_SECRETS"):
            cure = f"run `{command}` with the site's own variables, ACESUP_DATA_DIR among them"
            refuse(name, f"is not set, and there is no {file}: {cure}")
        return make_secret(name, folder)


def make_secret(name: str, folder: Path) -> str:
    store_secret(name, folder, value := secrets.token_hex(32))
    return value


def store_secret(name: str, folder: Path, value: str) -> None:
    draft = secret_file(name, folder).with_suffix(".new")
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600)
    with draft.open("w") as file:
        file.write(value)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(secret_file(name, folder))


def secret_file(name: str, folder: Path) -> Path:
    return folder / name.lower()

"""The database, from `DATABASE_URL`."""

import sqlite3
import warnings
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ

from acesup_site.settings.game import ACESUP_DATA_DIR
from common import environment as env

_SQLITE_OPTIONS = {
    # FULL syncs the log at each commit, so an acknowledged write outlives a power cut.
    "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
    # A transaction that takes the write lock late fails at once instead of waiting for it.
    "transaction_mode": "IMMEDIATE",
    "timeout": 20,
}
_POSTGRESQL_OPTIONS = {"connect_timeout": 3, "tcp_user_timeout": 10_000}
_LIBPQ_NAMES = {"host": "HOST", "port": "PORT", "dbname": "NAME", "user": "USER"}


def check_sqlite(name: str, remedy: str) -> None:
    """Refuse to start on a SQLite without RETURNING, which the counters and the queue use."""
    if sqlite3.sqlite_version_info < (3, 35):
        problem = f"this Python's SQLite is {sqlite3.sqlite_version}, and 3.35 is needed"
        env.refuse(name, f"{remedy}: {problem}")


def _sqlite(url: str) -> dict[str, Any]:
    check_sqlite("DATABASE_URL", "must name a PostgreSQL database")
    config: dict[str, Any] = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": ACESUP_DATA_DIR / "acesup.sqlite3",
    }
    if url:
        with warnings.catch_warnings(action="ignore"):
            config = environ.Env.db_url_config(url)
    return _with_options(config, _SQLITE_OPTIONS)


def _postgresql(url: str) -> dict[str, Any]:
    """Configure PostgreSQL. libpq parses the host part: one host, several, or a socket's folder."""
    from psycopg.conninfo import conninfo_to_dict

    parts = urlsplit(url)
    login, _, hosts = parts.netloc.rpartition("@")
    rest = parts._replace(netloc=f"{login}@", path=parts.path or "/")
    config = _with_options(environ.Env.db_url_config(rest.geturl()), _POSTGRESQL_OPTIONS)
    given = conninfo_to_dict(f"postgresql://{hosts}")
    for name, setting in _LIBPQ_NAMES.items():
        config[setting] = str(config["OPTIONS"].pop(name, given.get(name, config[setting])))
    if "," in config["HOST"]:
        config["OPTIONS"].setdefault("target_session_attrs", "read-write")
    return config


def _with_options(config: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    return {**config, "OPTIONS": defaults | config.get("OPTIONS", {})}


_url = env.url("DATABASE_URL", ("postgres", "postgresql", "sqlite"))
_database = _postgresql(_url) if _url.lower().startswith("postgres") else _sqlite(_url)
if _database.get("NAME") in (None, "", ":memory:"):
    env.refuse("DATABASE_URL", "must name a database")

if _is_sqlite := _database["ENGINE"].endswith("sqlite3"):
    env.protect_sqlite(Path(_database["NAME"]))

# SQLite's connections stay open, because on a full disk the first new one could not even read.
_max_age = None if _is_sqlite else 600
DATABASES = {"default": {"CONN_MAX_AGE": _max_age, "CONN_HEALTH_CHECKS": True, **_database}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

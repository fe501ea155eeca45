"""Tells why the database refused a write, so that reads can go on and errors can name the cause."""

import errno
import sqlite3
from typing import Literal

from django.db import connection

WriteFault = Literal["disk_full", "read_only"]

# PostgreSQL's read_only_sql_transaction and disk_full.
_SQL_STATES: dict[str, WriteFault] = {"25006": "read_only", "53100": "disk_full"}
_SQLITE_IS_FULL = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)


def write_fault(error: BaseException | None) -> WriteFault | None:
    """Return the fault behind an error or one that led to it, or None if it has another cause."""
    while error is not None:
        if fault := _SQL_STATES.get(getattr(error, "sqlstate", "")):
            return fault
        if getattr(error, "sqlite_errorcode", None) in _SQLITE_IS_FULL:
            return "disk_full"
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            return "disk_full"
        error = error.__cause__ or error.__context__
    return None


def reconnect_if_read_only(fault: WriteFault | None) -> None:
    """Close a read-only connection. After a failover, only a new one finds the primary server."""
    if fault == "read_only":
        connection.close()

"""The serverless task queue: a kombu transport on one SQLite table.

kombu's own SQL transport needs SQLAlchemy, which costs every process 17 MB.
"""

import sqlite3
import threading
from queue import Empty
from typing import Any
from urllib.parse import unquote

from filelock import FileLock
from kombu.transport import virtual
from kombu.utils.json import dumps, loads

_SET_UP = """
    PRAGMA journal_mode=WAL;
    CREATE TABLE IF NOT EXISTS message (id INTEGER PRIMARY KEY, queue TEXT, payload TEXT);
    CREATE INDEX IF NOT EXISTS by_queue ON message (queue, id);
"""


class Channel(virtual.Channel):
    def __init__(self, connection: Any, **options: Any) -> None:
        super().__init__(connection, **options)
        file = unquote(connection.client.hostname.removeprefix("sqlite:///"))
        # Celery's pool hands a connection from thread to thread.
        self._database = sqlite3.connect(file, isolation_level=None, check_same_thread=False)
        self._lock = threading.Lock()
        # Two processes that switch to WAL at once would fail instead of waiting for each other.
        with FileLock(f"{file}.lock"):
            self._database.executescript(_SET_UP)
        # Messages are not synced to the disk one by one: beat repeats any that a power cut loses.
        self._run("PRAGMA synchronous=NORMAL")

    def _run(self, statement: str, *values: str) -> list[Any]:
        with self._lock:
            return self._database.execute(statement, values).fetchall()

    def _put(self, queue: str, message: Any, **options: Any) -> None:
        self._run("INSERT INTO message (queue, payload) VALUES (?, ?)", queue, dumps(message))

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        oldest = "SELECT min(id) FROM message WHERE queue = ?"
        for (payload,) in self._run(
            f"DELETE FROM message WHERE id = ({oldest}) RETURNING payload", queue
        ):
            return loads(payload)
        raise Empty

    def _size(self, queue: str) -> int:
        return int(self._run("SELECT count(*) FROM message WHERE queue = ?", queue)[0][0])

    def _purge(self, queue: str) -> int:
        return len(self._run("DELETE FROM message WHERE queue = ? RETURNING id", queue))

    def close(self) -> None:
        super().close()
        self._database.close()


class Transport(virtual.Transport):
    Channel = Channel
    can_parse_url = True
    driver_type = driver_name = "sqlite"
    polling_interval = 0.25
    connection_errors = (*virtual.Transport.connection_errors, sqlite3.OperationalError)

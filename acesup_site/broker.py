"""The serverless task queue: kombu's SQLAlchemy transport, polled faster and kept small."""

from typing import Any
from urllib.parse import unquote

from filelock import FileLock
from kombu.transport import sqlalchemy
from sqlalchemy import URL, create_engine, event


class Channel(sqlalchemy.Channel):
    def _engine_from_config(self) -> Any:
        engine = create_engine(URL.create("sqlite", database=self._file))
        # No waiting for the disk on each message: beat makes up for one that a power cut loses.
        pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL"
        event.listen(engine, "connect", lambda connection, _: connection.executescript(pragmas))
        return engine

    def _open(self) -> Any:
        with self._setting_up():
            return super()._open()

    def _get_or_create(self, queue: str) -> Any:
        if found := self.session.query(self.queue_cls).filter_by(name=queue).first():
            return found
        with self._setting_up():
            return super()._get_or_create(queue)  # type: ignore[misc]

    def _setting_up(self) -> FileLock:
        # The stock transport makes its tables and queues under a lock that only threads share.
        # A process that lost that race could never send again.
        return FileLock(f"{self._file}.lock")

    @property
    def _file(self) -> str:
        client: Any = self.connection.client
        return unquote(client.hostname.removeprefix("sqlite:///"))

    def close(self) -> None:
        super().close()
        # The stock channel keeps one of the pool's 15 connections until garbage is collected.
        if session := getattr(self, "_session", None):
            session.close()

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        message = super()._get(queue)
        # The stock transport keeps delivered rows for ever.
        self.session.query(self.message_cls).filter_by(visible=False).delete()
        self.session.commit()
        return message


class Transport(sqlalchemy.Transport):
    Channel = Channel
    # As a transport option this would be passed on to SQLAlchemy, and crash the worker.
    polling_interval = 0.25

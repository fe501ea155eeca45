"""The serverless task queue: kombu's SQLAlchemy transport, polled faster and kept small."""

from typing import Any

from kombu.transport import sqlalchemy


class Channel(sqlalchemy.Channel):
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

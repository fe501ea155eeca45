import logging

from celery import current_app
from django.conf import settings

logger = logging.getLogger(__name__)


def notify_worker(task: str) -> None:
    """Tell a worker that work is owed. If the broker is down, the next beat wakes it."""
    try:
        with current_app.connection_for_write(
            transport_options=settings.ACESUP_WEB_BROKER_OPTIONS
        ) as connection:
            current_app.send_task(task, connection=connection, expires=60)
    except Exception as error:  # Each transport has errors of its own, and none may fail a request.
        logger.warning("The broker took no message: %s", type(error).__name__)

"""Periodic Celery tasks, and the beat schedule that is built from their declarations.

Celery imports each app's `tasks.py`, which must declare or import the app's tasks and jobs.
"""

import logging
import time
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any, TypeVar

from celery import current_app, shared_task
from django.conf import settings

logger = logging.getLogger(__name__)

Function = TypeVar("Function", bound=Callable[[], bool | None])

# Beat's entries, by task name.
SCHEDULE: dict[str, dict[str, Any]] = {}


def periodic_task(
    *, interval: int, queue: str = "daily", name: str = ""
) -> Callable[[Function], Function]:
    """Register a function as a Celery task that beat sends every `interval` seconds.

    A function that returns True has more to do. Its task is then queued again at once, behind the
    worker's other tasks. A name is registered only the first time that it is given.
    """

    def register(function: Function) -> Function:
        task_name = name or f"{function.__module__}.{function.__name__}"

        def run(until: float | None = None) -> None:
            if function():
                # A chain of runs ends when beat starts the next, or a backlog would multiply them.
                until = until or time.time() + interval
                if time.time() < until:
                    task.apply_async((until,), queue=queue)

        if task_name not in SCHEDULE:
            task = shared_task(name=task_name)(run)
            SCHEDULE[task_name] = {
                "task": task_name,
                "schedule": interval,
                "options": {"queue": queue, "expires": 4 * interval},
                # Long ago, so that every task runs once when beat starts.
                "last_run_at": datetime(2000, 1, 1, tzinfo=UTC),
            }
        return function

    return register


def enqueue(task_name: str, queue: str) -> None:
    """Send a periodic task now. If the broker is down, the task runs at its next interval."""
    options = settings.ACESUP_WEB_BROKER_OPTIONS
    try:
        with current_app.connection_for_write(transport_options=options) as connection:
            current_app.send_task(task_name, queue=queue, connection=connection, expires=60)
    except Exception as error:  # Each transport has errors of its own, and none may fail a request.
        logger.warning("The broker took no message: %s", type(error).__name__)

"""Celery beat's schedule, kept in memory: there is no file for a crash to corrupt."""

import time
from typing import Any

from celery import beat

# Smaller corrections only delay a task by as much.
_SECONDS_OF_DRIFT = 1


class Scheduler(beat.Scheduler):
    _last_tick = 0.0

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        # Last runs are noted by the wall clock. Set it back, and nothing is due until it is there
        # again, so start afresh: every task is safe to run early.
        if time.time() < self._last_tick - _SECONDS_OF_DRIFT:
            self.schedule.clear()
            self.setup_schedule()
            self.old_schedulers = None
        self._last_tick = time.time()
        return super().tick(*args, **kwargs)

"""Celery beat's scheduler. Its state is in memory, so there is no file for a crash to corrupt."""

import time
from typing import Any

from celery import beat
from django.utils.module_loading import autodiscover_modules

from common.jobs.schedule import SCHEDULE

# The clock may go back by this much unnoticed, which delays a task by no more than that.
_SECONDS_OF_DRIFT = 1


class Scheduler(beat.Scheduler):
    _last_tick = 0.0

    def setup_schedule(self) -> None:
        autodiscover_modules("tasks")
        self.schedule.clear()
        self.update_from_dict(SCHEDULE)

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        # Celery notes each task's last run by the wall clock. After the clock is set back, nothing
        # would be due until it caught up, so the schedule starts again. Any task may run early.
        if time.time() < self._last_tick - _SECONDS_OF_DRIFT:
            self.setup_schedule()
            self.old_schedulers = None
        self._last_tick = time.time()
        return super().tick(*args, **kwargs)

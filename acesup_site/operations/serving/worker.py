"""A Celery worker that can also be beat, which saves the memory of a process."""

import logging
import os
import subprocess
import sys
import threading
import time
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from celery.beat import Service
from celery.signals import worker_ready
from django.db import close_old_connections

from acesup_site.celery import app

# At this niceness a process gets half the processor time of an ordinary one that competes with it.
_NICENESS = 3
_SECONDS_BETWEEN_LOOKS = 0.5


def _beat() -> None:
    try:
        Service(app, scheduler_cls=app.conf.beat_scheduler).start()
    except Exception:
        logging.getLogger(__name__).exception("Beat failed.")
    # Ending the process makes the supervisor start both the worker and beat again.
    os._exit(1)


def _measure_games() -> None:
    """Give games their marks, while the worker's own thread may spend seconds on one review."""
    from common import agreement
    from games.analysis.skill import measure_games

    while True:
        time.sleep(_SECONDS_BETWEEN_LOOKS)
        # The worker runs the same job, so it logs any fault, such as a database that is down.
        with suppress(Exception):
            close_old_connections()
            while agreement.holds() and measure_games.due().exists():
                measure_games()


def _run_beside_worker(function: Callable[[], None]) -> None:
    thread = threading.Thread(target=function, daemon=True)
    worker_ready.connect(lambda **signal: thread.start(), weak=False)


def _lower_priority() -> None:
    """Lower this process's priority, enough to favour moves but not to starve on a busy machine."""
    os.nice(_NICENESS)
    if sys.platform == "linux":
        with suppress(OSError):
            # A batch process never takes the processor from another when it wakes.
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
            # Linux shares the processor between sessions first, and this process leads its own.
            Path("/proc/self/autogroup").write_text(str(_NICENESS))


if __name__ == "__main__":
    # Celery's own command line would cost each worker 9 MB, for a shell that it never opens.
    parser = ArgumentParser()
    parser.add_argument("--queues")
    parser.add_argument("--loglevel")
    parser.add_argument("--beat", action="store_true")
    options = vars(parser.parse_args())
    if options.pop("beat"):
        _run_beside_worker(_beat)
    if options["queues"] == "analysis":
        _lower_priority()
        _run_beside_worker(_measure_games)
        # Compiling in a subprocess saves memory. If it fails, as on a full disk, the worker
        # compiles each kernel when it needs it.
        subprocess.run([sys.executable, "-m", "games.solver._compile"], check=False)
    options |= {"without_gossip": True, "without_mingle": True, "without_heartbeat": True}
    worker = app.Worker(quiet=True, pool="solo", **options)
    worker.start()
    sys.exit(worker.exitcode)

"""A Celery worker that can also be beat, which saves the memory of a process.

Usage: worker.py [--beat] ARGUMENT...
"""

import logging
import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from celery.beat import Service
from celery.signals import worker_ready

from acesup_site.celery import app

_NICENESS = 10


def _beat() -> None:
    try:
        Service(app, scheduler_cls=app.conf.beat_scheduler).start()
    except Exception:
        logging.getLogger(__name__).exception("Beat failed.")
    # So that the supervisor starts both again.
    os._exit(1)


def _start_beat(**signal: Any) -> None:
    threading.Thread(target=_beat, daemon=True).start()


def _give_way() -> None:
    """On a busy machine, players' moves come before their figures."""
    os.nice(_NICENESS)
    # Linux shares the processor between sessions first, and this process leads its own.
    with suppress(OSError):
        Path("/proc/self/autogroup").write_text(str(_NICENESS))


if __name__ == "__main__":
    if "--beat" in sys.argv:
        sys.argv.remove("--beat")
        worker_ready.connect(_start_beat)
    if "--queues=analysis" in sys.argv:
        _give_way()
        subprocess.run([sys.executable, "-m", "games.solver._compile"], check=True)
    app.start(["--quiet", "worker", *sys.argv[1:]])

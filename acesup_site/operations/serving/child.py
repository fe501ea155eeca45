"""Runs a module as a child of the supervisor, and stops it when the supervisor ends or is killed.

Usage: child.py LIFELINE MODULE ARGUMENT...

LIFELINE is the file descriptor of a pipe whose other end the supervisor holds.
"""

import os
import runpy
import signal
import sys
import threading
import time
import warnings

_SECONDS_TO_STOP = 5


def _stop_with_supervisor(lifeline: int) -> None:
    # Nothing is ever written: the read returns when the supervisor's end closes.
    os.read(lifeline, 1)
    os.killpg(0, signal.SIGTERM)
    time.sleep(_SECONDS_TO_STOP)
    os.killpg(0, signal.SIGKILL)


def _quieten_celery() -> None:
    # Celery logs to standard error, and prints only banners to standard output.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    # This advice is about pickled tasks, which the site does not accept.
    advice = "You're running the worker with superuser|An entry for the specified gid"
    warnings.filterwarnings("ignore", message=advice)


def main() -> None:
    _, lifeline, module, *arguments = sys.argv
    threading.Thread(target=_stop_with_supervisor, args=[int(lifeline)], daemon=True).start()
    if not module.endswith(".web"):
        _quieten_celery()
    sys.argv = [module, *arguments]
    runpy.run_module(module, run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    main()

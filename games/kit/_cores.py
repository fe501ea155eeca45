"""Runs a bot in other processes: to use every core, and to report a bot that ends its process."""

import faulthandler
import os
import sys
from _thread import interrupt_main
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing import Event, Process, active_children, parent_process, synchronize
from signal import SIG_IGN, SIGINT, signal, strsignal
from threading import Thread
from typing import Any

from games.kit._playing import KitError

Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]
Command = Callable[[Sequence[str]], None]

_CHUNK = 10
_CAUSES_OF_DEATH = (
    "Look for a call of os._exit, os.abort or os.kill, a crash in a compiled library, or a bot that"
    " uses up the memory."
)


def run_watched(command: Command, arguments: Sequence[str]) -> None:
    """Run a command in a child process, and exit as it does.

    A process that a bot has ended cannot say what happened, so its parent says it.
    """
    finished = Event()
    child = Process(target=_run_as_child, args=(command, arguments, finished))
    child.start()
    try:
        child.join()
    except KeyboardInterrupt:
        # Ctrl-C reaches the child too. A signal that was sent to this process alone is passed on.
        child.join(1)
        if child.pid and child.is_alive():
            os.kill(child.pid, SIGINT)
        child.join()
    code = child.exitcode or 0
    if finished.is_set():
        sys.exit(code)
    how = f"by a signal ({strsignal(-code)})" if code < 0 else f"with exit status {code}"
    sys.exit(f"The bot's process died {how}. {_CAUSES_OF_DEATH}")


def _run_as_child(command: Command, arguments: Sequence[str], finished: synchronize.Event) -> None:
    # multiprocessing closes the child's standard input, which a bot's debugger needs.
    with suppress(OSError):
        sys.stdin = os.fdopen(0, closefd=False)
    faulthandler.enable()
    Thread(target=_stop_with_parent, daemon=True).start()
    try:
        command(arguments)
    finally:
        finished.set()


def _stop_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        interrupt_main()


@contextmanager
def on_cores(jobs: int | None) -> Iterator[Map]:
    """Give a `map` that runs on `jobs` processes, or on every core.

    A single job runs in this process, so that a debugger can stop in the bot.
    """
    if jobs == 1:
        yield map
        return
    with ProcessPoolExecutor(jobs, initializer=signal, initargs=(SIGINT, SIG_IGN)) as pool:
        try:
            yield partial(_map, pool)
        except BrokenProcessPool:
            raise KitError(f"The bot's process died. {_CAUSES_OF_DEATH}") from None
        except BaseException:
            # Otherwise Ctrl-C would wait for ever on a bot that is stuck.
            for worker in active_children():
                worker.terminate()
            raise


def _map(
    pool: ProcessPoolExecutor, function: Callable[[Any], Any], items: Iterable[Any]
) -> Iterator[Any]:
    """Map a function over the items in the pool, a chunk at a time.

    `pool.map` would cancel the remaining work after a fault, and Python 3.11 then prints a
    traceback of its own when the workers are ended.
    """
    listed = list(items)
    chunks = (listed[start : start + _CHUNK] for start in range(0, len(listed), _CHUNK))
    for future in [pool.submit(list, map(function, chunk)) for chunk in chunks]:
        yield from future.result()

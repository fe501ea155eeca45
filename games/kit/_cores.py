from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from multiprocessing import active_children
from signal import SIG_IGN, SIGINT, signal
from typing import Any

from games.kit._playing import KitError

Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]
_CHUNK = 10


@contextmanager
def on_cores(jobs: int | None) -> Iterator[Map]:
    """A `map` over `jobs` processes, or every core. One job stays here, for debuggers."""
    if jobs == 1:
        yield map
        return
    with ProcessPoolExecutor(jobs, initializer=signal, initargs=(SIGINT, SIG_IGN)) as pool:
        try:
            yield partial(_map, pool)
        except BrokenProcessPool:
            raise KitError("The bot's process died. Run it with --jobs 1 to see why.") from None
        except BaseException:
            # Otherwise Ctrl-C would wait for ever on a bot that is stuck.
            for worker in active_children():
                worker.terminate()
            raise


def _map(
    pool: ProcessPoolExecutor, function: Callable[[Any], Any], items: Iterable[Any]
) -> Iterator[Any]:
    """Not `pool.map`: it cancels what is left, and Python 3.11 then trips over ended workers."""
    listed = list(items)
    chunks = (listed[start : start + _CHUNK] for start in range(0, len(listed), _CHUNK))
    for future in [pool.submit(list, map(function, chunk)) for chunk in chunks]:
        yield from future.result()

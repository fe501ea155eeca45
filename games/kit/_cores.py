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


@contextmanager
def on_cores(jobs: int | None) -> Iterator[Map]:
    """A `map` over `jobs` processes, or every core. One job stays here, for debuggers."""
    if jobs == 1:
        yield map
        return
    with ProcessPoolExecutor(jobs, initializer=signal, initargs=(SIGINT, SIG_IGN)) as pool:
        try:
            yield partial(pool.map, chunksize=10)
        except BrokenProcessPool:
            raise KitError("The bot's process died. Run it with --jobs 1 to see why.") from None
        except BaseException:
            # Otherwise Ctrl-C would wait for ever on a bot that is stuck.
            pool.shutdown(wait=False, cancel_futures=True)
            for worker in active_children():
                worker.terminate()
            raise

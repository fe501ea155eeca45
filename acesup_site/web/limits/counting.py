"""Counts hits in the database, which all processes share, without a write for every hit.

A process holds a few hits in memory and stores them together, so another process may learn of them
late. It also holds the hits that a full or read-only database refuses, so that reads go on.
"""

import threading
import time
from dataclasses import dataclass

from django.db import DatabaseError

from acesup_site.web.limits.models import RateWindow
from common.counters import add_counts
from common.database import write_fault

# A caller's key, and the Unix time at which the count starts again.
Window = tuple[str, int]

_SECONDS_BETWEEN_SWEEPS = 60


@dataclass(slots=True)
class _Count:
    stored: int = 0
    held: int = 0


class HitCounter:
    def __init__(self) -> None:
        self._counts: dict[Window, _Count] = {}
        self._lock = threading.Lock()
        self._next_sweep = 0.0

    def add(self, window: Window, hits: int, *, batch: int = 1) -> int:
        """Add hits to a window and return its total. They are stored once `batch` are held."""
        with self._lock:
            self._sweep()
            count = self._counts.setdefault(window, _Count())
            count.held += hits
            total = count.stored + count.held
            if abs(count.held) < batch:
                return total
            hits, count.stored, count.held = count.held, total, 0
        try:
            [total] = add_counts(RateWindow, ("key", "ends_at"), "hits", {window: hits})
        except DatabaseError as error:
            with self._lock:
                count.stored -= hits
                count.held += hits
            if not write_fault(error):
                raise
        else:
            count.stored = total
        return total

    def clear(self) -> None:
        self._counts.clear()

    def _sweep(self) -> None:
        """Forget the windows that have ended, now and then."""
        if (now := time.time()) > self._next_sweep:
            self._counts = {key: count for key, count in self._counts.items() if key[1] > now}
            self._next_sweep = now + _SECONDS_BETWEEN_SWEEPS


counter = HitCounter()

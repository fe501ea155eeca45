"""Times each request, for the log and for `/metrics`.

A request is named by its route, because its address can hold a secret. Each web process keeps its
counts in a file, and `/metrics` adds the files up. prometheus-client's own files are not used: it
maps them into memory, and on a full disk the system kills a process that writes to such a file.
"""

import logging
import os
import shutil
import struct
import tempfile
import threading
import time
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from prometheus_client.core import HistogramMetricFamily
from prometheus_client.registry import Collector

from common.pages import Handler

logger = logging.getLogger("acesup.requests")

_BOUNDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 5.0)
# A route, a status, the total of seconds, and a count for each bucket. A record's 256 bytes lie
# within one block of the disk, so it is written whole or not at all.
_RECORD = struct.Struct(f"168sqd{len(_BOUNDS) + 1}d")


def metrics_folder() -> Path:
    """Return where the counts are kept. `serve` names a new folder at each start."""
    name = os.environ.get("ACESUP_METRICS_RUN", "other")
    return Path(settings.ACESUP_DATA_DIR, "metrics", name)


def start_counts_afresh(run: str) -> None:
    """Give the web processes that start from now on an empty folder of this name."""
    os.environ["ACESUP_METRICS_RUN"] = run
    shutil.rmtree(metrics_folder(), ignore_errors=True)


class _Timings:
    """One process's counts, and the file that mirrors them."""

    def __init__(self) -> None:
        self._records: dict[tuple[str, int], tuple[int, list[float]]] = {}
        self._file: int | None = None
        self._lock = threading.Lock()

    def add(self, route: str, status: int, seconds: float) -> None:
        # If the disk is full, a later request's write makes up for this one.
        with self._lock, suppress(OSError):
            new = len(self._records) * _RECORD.size, [0.0] * (len(_BOUNDS) + 2)
            offset, values = self._records.setdefault((route, status), new)
            values[0] += seconds
            values[1 + bisect_left(_BOUNDS, seconds)] += 1
            # Opened only now, because the web processes are forked after this object is made.
            if self._file is None:
                metrics_folder().mkdir(parents=True, exist_ok=True)
                self._file = tempfile.mkstemp(dir=metrics_folder())[0]
            os.pwrite(self._file, _RECORD.pack(route.encode(), status, *values), offset)


def time_requests(get_response: Handler) -> Handler:
    """Middleware, which takes no part unless metrics or the request log are on."""
    if not settings.ACESUP_METRICS_TOKEN and not logger.isEnabledFor(logging.INFO):
        raise MiddlewareNotUsed
    timings = _Timings()

    def middleware(request: HttpRequest) -> HttpResponse:
        start = time.perf_counter()
        response = get_response(request)
        seconds = time.perf_counter() - start
        route = request.resolver_match.view_name if request.resolver_match else "none"
        if settings.ACESUP_METRICS_TOKEN:
            timings.add(route, response.status_code, seconds)
        facts = {"method": request.method, "route": route, "status": response.status_code}
        logger.info("request", extra={**facts, "ms": round(seconds * 1000, 1)})
        return response

    return middleware


class RequestCollector(Collector):
    """Adds up what all the web processes have counted."""

    def collect(self) -> Iterator[HistogramMetricFamily]:
        records = defaultdict(list)
        for file in metrics_folder().glob("*"):
            for route, status, *values in _RECORD.iter_unpack(file.read_bytes()):
                # A record that could not be written leaves zeros.
                if status:
                    records[route.rstrip(b"\0").decode(), str(status)].append(values)
        histogram = HistogramMetricFamily(
            "acesup_request_seconds", "Time to answer a request.", labels=["route", "status"]
        )
        for labels, rows in records.items():
            seconds, *counts = map(sum, zip(*rows, strict=True))
            buckets = zip([*map(str, _BOUNDS), "+Inf"], accumulate(counts), strict=True)
            histogram.add_metric(labels, list(buckets), seconds)
        yield histogram

"""Times and logs each request under its route's name. An address can hold a secret."""

import logging
import time

from django.http import HttpRequest, HttpResponseBase
from prometheus_client import Histogram

from acesup_site.web.middleware import View

logger = logging.getLogger("acesup.requests")

REQUEST_SECONDS = Histogram(
    "acesup_request_seconds",
    "Time to answer a request.",
    ["route", "status"],
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)


def measure_requests(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        start = time.perf_counter()
        response = get_response(request)
        seconds = time.perf_counter() - start
        route = request.resolver_match.view_name if request.resolver_match else "none"
        REQUEST_SECONDS.labels(route, response.status_code).observe(seconds)
        facts = {"method": request.method, "route": route, "status": response.status_code}
        logger.info("request", extra={**facts, "ms": round(seconds * 1000, 1)})
        return response

    return middleware

"""Adds the API's rate limits to the introduction of the OpenAPI schema."""

from typing import Any

from acesup_site.web.limits.policy import LIMITS, MINUTE, SCOPES, Limit

_HEADING = """
## Limits

A request holds at most 64 KiB, a log 1,000 moves, and a page of a list 200 rows. Past one of these
rates the answer is 429, and `Retry-After` gives the seconds to wait.
"""


def describe_limits(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    """A postprocessing hook of drf-spectacular."""
    limits = dict.fromkeys(
        limit for (_, route), each in LIMITS.items() if route.startswith("api-") for limit in each
    )
    result["info"]["description"] += "\n".join([_HEADING, *map(_line, limits)])
    return result


def _line(limit: Limit) -> str:
    minutes = limit.seconds // MINUTE
    period = {1: "a minute", 60: "an hour"}.get(minutes, f"{minutes} minutes")
    return f"- {limit.hits:,} {limit.counts} {SCOPES[limit.per]} in {period}"

"""Lists the API's rate limits, for the introduction of the OpenAPI schema."""

from drf_spectacular.generators import EndpointEnumerator

from acesup_site.web.limits.throttling import SCOPES
from common.limits import MINUTE, Limit
from common.policies import policy_of

_HEADING = """
## Limits

A request holds at most 64 KiB, a log 1,000 moves, and a page of a list 200 rows. Past one of these
rates the answer is 429, and `Retry-After` gives the seconds to wait.
"""


def describe_limits() -> str:
    """Return the limits of every route, as Markdown."""
    endpoints = EndpointEnumerator().get_api_endpoints()  # type: ignore[no-untyped-call]
    limits = {
        limit for *_, method, view in endpoints for limit in policy_of(view).limits.get(method, ())
    }
    return "\n".join([_HEADING, *map(_line, sorted(limits))])


def _line(limit: Limit) -> str:
    minutes = limit.seconds // MINUTE
    period = {1: "a minute", 60: "an hour"}.get(minutes, f"{minutes} minutes")
    return f"- {limit.hits:,} {limit.counts} {SCOPES[limit.per]} in {period}"

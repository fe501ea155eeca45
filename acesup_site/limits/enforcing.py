"""Applies the policy: to the API as a DRF throttle, which knows a token's player, and to pages."""

import time
from hashlib import sha256
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from acesup_site.accounts.names import caseless_key
from acesup_site.common.counters import add_counts
from acesup_site.limits.models import RateWindow
from acesup_site.limits.policy import LIMITS, Limit
from acesup_site.web import errors


class ApiThrottle(BaseThrottle):
    def allow_request(self, request: Request, view: Any) -> bool:
        self.seconds = _seconds_to_wait(request)
        return not self.seconds

    def wait(self) -> float:
        return self.seconds


class PageLimitMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view_and_arguments: Any) -> HttpResponse | None:
        if request.path.startswith("/api/") or not (seconds := _seconds_to_wait(request)):
            return None
        return errors.throttled(request, seconds)


def _seconds_to_wait(request: HttpRequest) -> int:
    if not settings.ACESUP_RATE_LIMITS or not request.resolver_match:
        return 0
    method = "GET" if request.method == "HEAD" else str(request.method)
    now = int(time.time())
    # A hit refused by one limit is not counted by the next, so that one address
    # cannot use up the tries of somebody else's name.
    for limit in LIMITS.get((method, request.resolver_match.view_name), ()):
        ends_at = now - now % limit.seconds + limit.seconds
        key = sha256(ascii((limit.name, limit.per, _caller(request, limit))).encode()).hexdigest()
        [hits] = add_counts(RateWindow, ("key", "ends_at"), "hits", {(key, ends_at): 1})
        if hits > limit.hits:
            return ends_at - now
    return 0


def _caller(request: HttpRequest, limit: Limit) -> object:
    match limit.per:
        case "player" if request.user.is_authenticated:
            return request.user.pk
        case "name":
            return _name(request)
        case "name and address":
            return _name(request), _address(request)
    return _address(request)


def _name(request: HttpRequest) -> str:
    data: Any = request.data if isinstance(request, Request) else request.POST
    return caseless_key(str(data.get("username", "")))


def _address(request: HttpRequest) -> str:
    # DRF believes only as much of X-Forwarded-For as NUM_PROXIES says is our own proxies' work.
    written = BaseThrottle().get_ident(request) or ""  # type: ignore[arg-type]
    try:
        address = ip_address(written)
    except ValueError:
        return written
    if isinstance(address, IPv6Address):
        # One IPv6 customer holds a whole /64.
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return written

"""Applies the rate limits: to pages as middleware, and to the API as a DRF throttle.

The API needs the throttle because only DRF knows which player a token belongs to.
"""

import time
from hashlib import sha256
from ipaddress import IPv6Address, ip_address, ip_network
from math import ceil
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.defaultfilters import pluralize
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from rest_framework.exceptions import Throttled
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from acesup_site.accounts.selectors import password_being_tried
from acesup_site.web import errors
from acesup_site.web.limits.counting import counter
from common.limits import MINUTE, Limit
from common.policies import policy_of

SCOPES = {
    "address": "from one address",
    "player": "by one player",
    "name": "for one name",
    "name and address": "for one name from one address",
}

# What a page says of the limits that a person can meet by hand, by the limit's name.
_PAGE_REFUSALS = {
    "sign-in": _("Too many wrong passwords have been tried."),
    "device-codes": _("Too many wrong codes have been tried."),
    "room-codes": _("Too many wrong codes have been tried."),
    "sign-up": _("Too many people have signed up from your network."),
    "mail": _("Too many reset mails have been asked for."),
    "account": _("You have made too many changes to your account."),
    "reports": _("You have sent too many reports."),
    "downloads": _("You have made too many downloads."),
}

# The key of `request.META` by which `asgi` marks a request that it runs again.
IS_RETRY = "acesup.is_retry"
_TO_REFUND = "acesup.hits_to_refund"
_IF_NOT_FOUND = "acesup.hits_if_not_found"
# A right password is answered with a new token, or with a redirect to the next page.
_SIGNED_IN = (201, 302)


class _OverLimit(Throttled):
    def __init__(self, limit: Limit, seconds: int) -> None:
        wait = f"wait {seconds} second{pluralize(seconds)}"
        super().__init__(detail=f"Too many {limit.counts} {SCOPES[limit.per]}: {wait}.")
        self.limit, self.seconds = limit, seconds
        self.wait = seconds

    def for_a_page(self) -> str:
        """Return the refusal in the reader's language, with the wait in whole minutes."""
        cause = _PAGE_REFUSALS.get(self.limit.name) or gettext("You have done that too often.")
        minutes = ceil(self.seconds / MINUTE)
        wait = ngettext(
            "Try again in %(minutes)d minute.", "Try again in %(minutes)d minutes.", minutes
        )
        return f"{cause} {wait % {'minutes': minutes}}"


class ApiThrottle(BaseThrottle):
    def allow_request(self, request: Request, view: Any) -> bool:
        _count_hit(request)
        return True


class LimitMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view_and_arguments: Any) -> HttpResponse | None:
        try:
            if not errors.is_api(request):
                _count_hit(request)
        except _OverLimit as refusal:
            return errors.throttled(request, refusal.for_a_page(), refusal.seconds)
        return None

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # Every try is counted first, or many guesses sent together would all be let through.
        if response.status_code in (*_SIGNED_IN, 429):
            for window in request.META.pop(_TO_REFUND, ()):
                counter.add(window, -1)
        if response.status_code == 404:
            for window in request.META.pop(_IF_NOT_FOUND, ()):
                counter.add(window, 1)
        return response


def _count_hit(request: HttpRequest) -> None:
    if not settings.ACESUP_RATE_LIMITS or not request.resolver_match:
        return
    if IS_RETRY in request.META:
        return
    method = "GET" if request.method == "HEAD" else str(request.method)
    now = int(time.time())
    # A hit refused by one limit is not counted by the next, so that one address
    # cannot use up the tries of somebody else's name.
    for limit in policy_of(request.resolver_match.func).limits.get(method, ()):
        ends_at = now - now % limit.seconds + limit.seconds
        key = sha256(ascii((limit.name, limit.per, _caller(request, limit))).encode()).hexdigest()
        if limit.not_found_only:
            hits = counter.add((key, ends_at), 0) + 1
            request.META.setdefault(_IF_NOT_FOUND, []).append((key, ends_at))
        else:
            hits = counter.add((key, ends_at), 1, batch=limit.batch)
        if limit.failures_only:
            request.META.setdefault(_TO_REFUND, []).append((key, ends_at))
        if hits > limit.hits and not (limit.unless and limit.unless(request)):
            raise _OverLimit(limit, ends_at - now)


def _caller(request: HttpRequest, limit: Limit) -> object:
    match limit.per:
        case "player" if request.user.is_authenticated:
            return request.user.pk
        case "name":
            return _name(request)
        case "name and address":
            return _name(request), _address(request)
    return _address(request)


def _name(request: HttpRequest) -> object:
    data: Any = request.data if isinstance(request, Request) else request.POST
    return password_being_tried(str(data.get("username", "")))


def _address(request: HttpRequest) -> str:
    # DRF trusts only those parts of X-Forwarded-For that the site's own proxies have added.
    written = BaseThrottle().get_ident(request) or ""  # type: ignore[arg-type]
    try:
        address = ip_address(written)
    except ValueError:
        return written
    if isinstance(address, IPv6Address):
        # One IPv6 customer holds a whole /64.
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return written

"""Helpers for the views of every app."""

from collections.abc import Callable
from functools import wraps
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import segno
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict

from common.players.selectors import viewer_of

View = Callable[..., HttpResponseBase]
# What a middleware wraps, and returns.
Handler = Callable[[HttpRequest], HttpResponse]


def name_required(view: View) -> View:
    """Let only named players in. A guest is sent to choose a name, and a visitor to sign in."""

    @wraps(view)
    def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        viewer = viewer_of(request)
        if viewer is None:
            return redirect_to_login(request.get_full_path())
        if viewer.is_guest:
            return redirect_to_login(request.get_full_path(), "sign-up")
        return view(request, *args, **kwargs)

    return checked


def requested_page(request: HttpRequest, items: Any, size: int, name: str = "page") -> Page[Any]:
    """Return the page of `items` whose number is in the query, or else the nearest one."""
    return Paginator(items, size).get_page(request.GET.get(name))


def posted(request: HttpRequest) -> QueryDict | None:
    """Return the data to bind a form to, or None if the request is not a POST."""
    return request.POST if request.method == "POST" else None


def is_opened(request: HttpRequest) -> bool:
    """Return whether a player opens this page. A browser may fetch one that nobody ever sees."""
    return request.method == "GET" and "Sec-Purpose" not in request.headers


def qr_picture(link: str) -> str:
    """Return a link's QR picture as a data URI, or "" if it would lead a phone to itself."""
    host = urlsplit(link).hostname or ""
    try:
        is_local = ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        is_local = host.rstrip(".").split(".")[-1] == "localhost"
    return "" if is_local else segno.make_qr(link).svg_data_uri(light="white", omitsize=True)

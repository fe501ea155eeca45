"""Signing in through the provider. Only a stored identity or a password reaches an account."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from acesup_site.access.services import using_invitation
from acesup_site.accounts.forms import NameForm, SignInForm
from acesup_site.accounts.models import Player
from acesup_site.accounts.services import sign_in, sign_up
from acesup_site.common.pages import posted
from acesup_site.common.players import has_account, viewer_of
from acesup_site.sso import provider
from acesup_site.sso.models import Identity
from acesup_site.sso.provider import Claims, SignOnError

_SECONDS_TO_FINISH = 15 * 60

Page = Callable[[HttpRequest], HttpResponse]


def _sign_on_page(view: Page) -> Page:
    @wraps(view)
    def checked(request: HttpRequest) -> HttpResponse:
        if not settings.OIDC_ISSUER:
            raise Http404
        try:
            return view(request)
        except SignOnError as error:
            if has_account(request) and "state" in request.GET:
                # Back, or a reload, after it went well.
                return redirect("today")
            messages.error(request, str(error))
            return redirect_to_login(_next(request))

    return checked


@_sign_on_page
def start(request: HttpRequest) -> HttpResponse:
    request.session["sso"] = {
        name: request.GET.get(name, "")[:500] for name in ("next", "invitation")
    }
    return provider.send_to_provider(request)


@_sign_on_page
def callback(request: HttpRequest) -> HttpResponse:
    claims = provider.read_answer(request)
    if player := _player_of(claims):
        return _enter(request, player)
    # The session now stands for this person, so it must not be one that somebody else knows.
    request.session.cycle_key()
    verified = {"claims": claims, "until": time.time() + _SECONDS_TO_FINISH}
    request.session["sso"] = request.session.get("sso", {}) | verified
    return redirect("sso-connect" if has_account(request) else "sso-name")


@_sign_on_page
def choose_name(request: HttpRequest) -> HttpResponse:
    claims, invitation = _verified(request), request.session["sso"].get("invitation", "")
    needs_invitation = settings.ACESUP_ACCESS == "private" and settings.OIDC_NEEDS_INVITATION
    form = NameForm(posted(request), initial={"username": claims.name})
    may_join = bool(invitation) or not needs_invitation
    if may_join and form.is_valid():
        admission: AbstractContextManager[Any] = (
            using_invitation(invitation) if needs_invitation else transaction.atomic()
        )
        try:
            with admission:
                player = sign_up(form.cleaned_data["username"], None, viewer=viewer_of(request))
                _connect(claims, player)
            messages.success(request, _("Welcome, %(name)s.") % {"name": player})
            return _enter(request, player)
        except ValidationError as error:
            form.add_error(None, error)
    return render(request, "sso/name.html", {"form": form, "may_join": may_join})


@_sign_on_page
def connect(request: HttpRequest) -> HttpResponse:
    claims, form = _verified(request), SignInForm(request, posted(request))
    if form.is_valid():
        _connect(claims, form.get_user())
        return _enter(request, form.get_user())
    return render(request, "sso/connect.html", {"form": form})


def _verified(request: HttpRequest) -> Claims:
    pending = request.session.get("sso", {})
    if pending.get("until", 0) < time.time():
        raise SignOnError(_("That sign-in is out of date. Try again."))
    return Claims(*pending["claims"])


def _player_of(claims: Claims) -> Player | None:
    identity = Identity.objects.filter(issuer=claims.issuer, subject=claims.subject).first()
    return identity.player if identity else None


def _connect(claims: Claims, player: Player) -> None:
    try:
        with transaction.atomic():
            Identity.objects.create(issuer=claims.issuer, subject=claims.subject, player=player)
    except IntegrityError as error:
        raise SignOnError(_("You got an account in another window meanwhile. Sign in.")) from error


def _enter(request: HttpRequest, player: Player) -> HttpResponse:
    if not player.is_active:
        raise SignOnError(_("This account has been closed."))
    response = redirect(_next(request))
    request.session.pop("sso", None)
    sign_in(request, player)
    return response


def _next(request: HttpRequest) -> str:
    wanted: str = request.session.get("sso", {}).get("next", "")
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return wanted if is_ours else reverse("today")


urlpatterns = [
    path("", start, name="sso"),
    path("callback/", callback, name="sso-callback"),
    path("name/", choose_name, name="sso-name"),
    path("connect/", connect, name="sso-connect"),
]

"""The pages of single sign-on.

A person reaches an account only through a stored connection, or by proving that it is theirs. A
matching name or email address is never enough.
"""

import logging
import time
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from acesup_site.accounts.access.services import is_open, using_invitation
from acesup_site.accounts.forms import ConfirmedForm, NameForm, SignInForm
from acesup_site.accounts.repeats import safe_to_repeat
from acesup_site.accounts.services import check_credentials, register, sign_in
from acesup_site.accounts.sessions import holder_of
from acesup_site.accounts.sso import services
from acesup_site.accounts.sso.claims import Claims, OutOfDate, ProviderError, SignOnError
from acesup_site.accounts.sso.waiting import ask_provider
from acesup_site.accounts.views.account import back_to_account, staff_sign_on_first
from acesup_site.accounts.views.sign_in import go_on, next_page
from common.limits import ACCOUNT_CHANGES, HOUR, SIGN_IN, SIGN_UP, Limit
from common.pages import View, name_required, posted
from common.players.models import Player
from common.players.name_rules import problem_with
from common.players.selectors import has_account, player_of, viewer_of
from common.policies import open_to_strangers, rate_limit, thread_pool

_SIGN_ONS = Limit("sign-ons", "sign-ins", 3000, HOUR, "address")

logger = logging.getLogger(__name__)

_SECONDS_TO_FINISH = 15 * 60


def _sign_on_page(view: View) -> View:
    """Decorate a step of the sign-on, so that a failure leads back to where the person began."""

    @wraps(view)
    def checked(request: HttpRequest) -> HttpResponseBase:
        if not settings.OIDC_ISSUER:
            raise Http404
        try:
            return view(request)
        except SignOnError as error:
            if isinstance(error, ProviderError):
                logger.warning("Single sign-on failed. %s", error.cause)
            if has_account(request) and not _pending(request):
                # The sign-on went well earlier, and this is a reload or the Back button.
                return redirect("today")
            messages.error(request, str(error))
            return _back_to_start(request)

    return checked


@open_to_strangers
@rate_limit("GET", _SIGN_ONS)
@thread_pool("GET", "sign-on")
@_sign_on_page
def start(request: HttpRequest) -> HttpResponse:
    from acesup_site.accounts.sso import provider

    invitation = request.GET.get("invitation", "")[:50] or _pending(request).get("invitation", "")
    request.session["sso"] = {"next": next_page(request)[:500], "invitation": invitation}
    callback_url = request.build_absolute_uri(reverse("sso-callback"))
    return ask_provider(lambda: provider.send_to_provider(request, callback_url))


@open_to_strangers
@rate_limit("GET", _SIGN_ONS)
@thread_pool("GET", "sign-on")
@_sign_on_page
def callback(request: HttpRequest) -> HttpResponse:
    from acesup_site.accounts.sso import provider

    if not (pending := _pending(request)):
        raise OutOfDate
    claims = ask_provider(lambda: provider.read_answer(request))
    if player := services.connected_player(claims):
        if has_account(request) and player != request.user:
            problem = _(
                "That %(name)s account is connected to another player, %(player)s. To play as "
                "them, sign out first."
            )
            raise SignOnError(problem % {"name": settings.OIDC_NAME, "player": player})
        _finish(request, player)
        return redirect(_destination(pending))
    # The session now proves who this person is, so it gets a key that nobody else can know.
    # A named player's keeps its key, because that may be their only way in.
    if not (holder := holder_of(request)) or holder.is_guest:
        request.session.cycle_key()
    request.session["sso"] = pending | {"claims": claims, "until": time.time() + _SECONDS_TO_FINISH}
    return redirect("sso-connect" if has_account(request) else "sso-name")


def _welcome(request: HttpRequest) -> HttpResponse:
    messages.success(request, _("Welcome, %(name)s.") % {"name": request.user})
    return go_on(request)


@open_to_strangers
@rate_limit("POST", SIGN_UP)
@_sign_on_page
@safe_to_repeat(_welcome)
def choose_name(request: HttpRequest) -> HttpResponse:
    """Make an account for a person whom the provider has vouched for."""
    claims, pending = _verified_claims(request), _pending(request)
    if has_account(request):
        return redirect("sso-connect")
    invitation = pending.get("invitation", "")
    needs_invitation = settings.ACESUP_ACCESS == "private" and settings.OIDC_NEEDS_INVITATION
    may_join = bool(invitation) or not needs_invitation
    form = NameForm(posted(request), initial={"username": _suggested_name(claims)})
    if may_join and form.is_valid():
        # An invitation is spent even where it is not needed, or it would admit one more person.
        is_invited = needs_invitation or is_open(invitation)
        try:
            credentials = check_credentials(form.cleaned_data["username"], None)
            with using_invitation(invitation) if is_invited else transaction.atomic():
                player = register(credentials, viewer=viewer_of(request))
                services.connect(claims, player)
                _finish(request, player)
        except ValidationError as error:
            form.add_error(None, error)
        else:
            return _connected(request, pending, _("Welcome, %(name)s.") % {"name": player})
    context = {"form": form, "may_join": may_join, "next": pending.get("next")}
    return render(request, "site/accounts/sso/name.html", context)


@open_to_strangers
@rate_limit("POST", *SIGN_IN)
@thread_pool("POST", "password")
@_sign_on_page
@safe_to_repeat(go_on)
@staff_sign_on_first
def connect(request: HttpRequest) -> HttpResponse:
    """Connect the person to an account that they have: the signed-in one, or one that they name."""
    claims, pending = _verified_claims(request), _pending(request)
    if is_signed_in := has_account(request):
        form: Any = ConfirmedForm(player_of(request), posted(request))
    else:
        form = SignInForm(request, posted(request))
    if form.is_valid():
        player = player_of(request) if is_signed_in else form.get_user()
        with transaction.atomic():
            services.connect(claims, player)
            _finish(request, player)
        notice = _("%(name)s now opens this account.") % {"name": settings.OIDC_NAME}
        return _connected(request, pending, notice)
    return render(
        request, "site/accounts/sso/connect.html", {"form": form, "next": pending.get("next")}
    )


@rate_limit("POST", ACCOUNT_CHANGES)
@thread_pool("POST", "password")
@name_required
def disconnect(request: HttpRequest, id: int) -> HttpResponse:
    """Remove one connection. This works even after the site has turned single sign-on off."""
    player = player_of(request)
    identity = player.identities.filter(pk=id).first()
    if identity and not player.has_usable_password():
        messages.info(request, _("Set a password first, so that you can still sign in."))
        return redirect("change-password")
    if identity:
        form = ConfirmedForm(player, posted(request))
        if not form.is_valid():
            return render(
                request, "site/accounts/sso/disconnect.html", {"form": form, "identity": identity}
            )
        identity.delete()
    return back_to_account(request, _("The connection is removed."))


def _suggested_name(claims: Claims) -> str:
    """Return the provider's name for a person, unless this site's rules for names refuse it."""
    return "" if problem_with(claims.name[:200]) else claims.name


def _pending(request: HttpRequest) -> dict[str, Any]:
    """Return what the session holds about the sign-on that is under way, if there is one."""
    pending: dict[str, Any] = request.session.get("sso", {})
    return pending


def _verified_claims(request: HttpRequest) -> Claims:
    pending = _pending(request)
    if pending.get("until", 0) < time.time():
        raise OutOfDate
    return Claims(*pending["claims"])


def _finish(request: HttpRequest, player: Player) -> None:
    if not player.is_active:
        raise SignOnError(_("This account has been closed."))
    request.session.pop("sso", None)
    sign_in(request, player, is_proven=True)


def _connected(request: HttpRequest, pending: dict[str, Any], message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect(_destination(pending))


def _destination(pending: dict[str, Any]) -> str:
    wanted: str = pending.get("next", "")
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return wanted if is_ours else reverse("today")


def _back_to_start(request: HttpRequest) -> HttpResponse:
    if has_account(request):
        request.session.pop("sso", None)
        return redirect("account")
    pending = _pending(request)
    invitation = pending.get("invitation", "")
    page = reverse("invitation", args=[invitation]) if is_open(invitation) else None
    return redirect_to_login(_destination(pending), page)

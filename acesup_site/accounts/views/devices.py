"""The pages for playing on another device, and for signing devices out."""

from django.contrib import auth, messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from acesup_site.accounts import devices
from acesup_site.accounts.forms import DeviceCodeForm
from acesup_site.accounts.repeats import safe_to_repeat
from acesup_site.accounts.selectors import can_return_by_mail, depends_on_cookies
from acesup_site.accounts.services import sign_in
from acesup_site.accounts.sessions import holder_of, store_of
from acesup_site.accounts.views.account import CODE_COOKIE, back_to_account, redirect_with_secret
from acesup_site.accounts.views.sign_in import go_on, next_page
from common.limits import ACCOUNT_CHANGES, MINUTE, Limit
from common.pages import name_required, posted
from common.players.selectors import player_of
from common.policies import open_to_strangers, rate_limit

_DEVICE_CODES = Limit("device-codes", "wrong codes", 20, 5 * MINUTE, "address", failures_only=True)


@rate_limit("POST", ACCOUNT_CHANGES)
@name_required
def new_code(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("account")
    code = devices.new_code(player_of(request)).code
    return redirect_with_secret(request, "account", CODE_COOKIE, code, devices.CODE_LASTS.seconds)


def _linked(request: HttpRequest) -> HttpResponse:
    messages.success(request, _("This device now plays as %(name)s.") % {"name": request.user})
    return go_on(request)


@open_to_strangers
@rate_limit("POST", _DEVICE_CODES)
@safe_to_repeat(_linked)
def link(request: HttpRequest) -> HttpResponse:
    """Sign this browser in with a code.

    The QR picture's address only fills the form in, so a link preview cannot use the code up.
    """
    form = DeviceCodeForm(posted(request), initial={"code": request.GET.get("code", "")[:20]})
    if form.is_valid():
        try:
            with transaction.atomic():
                sign_in(request, devices.spend_code(form.cleaned_data["code"]))
            return _linked(request)
        except ValidationError as error:
            form.add_error(None, error)
    return render(request, "site/accounts/link.html", {"form": form, "next": next_page(request)})


@name_required
def sign_out_device(request: HttpRequest) -> HttpResponse:
    """Sign out the other device that the form names, or all of them."""
    if request.method != "POST":
        return redirect("account")
    player, chosen = player_of(request), request.POST.get("device")
    others = player.sessions.exclude(pk=store_of(request).digest)
    if chosen == "all":
        devices.sign_out_devices(player, others)
        return back_to_account(request, _("All your other devices are signed out."))
    digests = [each.pk for each in player.devices() if each.pk == chosen]
    devices.sign_out_devices(player, others.filter(pk__in=digests))
    return back_to_account(request, _("That device is signed out."))


@open_to_strangers
@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    return sign_out_or_warn(request, is_confirmed=bool(request.POST.get("confirmed")))


def sign_out_or_warn(request: HttpRequest, *, is_confirmed: bool) -> HttpResponse:
    """Sign this browser out. If the account has no password or sign-on, ask first."""
    player = holder_of(request)
    if player and depends_on_cookies(player) and not is_confirmed:
        context = {"player": player, "can_return_by_mail": can_return_by_mail(player)}
        return render(request, "site/accounts/sign_out.html", context)
    auth.logout(request)
    return go_on(request)

"""The pages for setting, changing and resetting a password."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from acesup_site.accounts import services
from acesup_site.accounts.devices import player_to_reset
from acesup_site.accounts.forms import ChangePasswordForm, NewPasswordForm
from acesup_site.accounts.repeats import safe_to_repeat
from acesup_site.accounts.reset_mail import request_mail
from acesup_site.accounts.selectors import players_with_email
from acesup_site.accounts.views.account import (
    back_to_account,
    form_page,
    redirect_with_secret,
    staff_sign_on_first,
)
from common.limits import ACCOUNT_CHANGES, MAIL
from common.pages import name_required, posted
from common.players.selectors import player_of
from common.policies import open_to_strangers, rate_limit, thread_pool

_RESET_COOKIE, _FORM_STEP = "reset_code", "set-password"


def _password_saved(request: HttpRequest) -> HttpResponse:
    if request.POST.get("disconnect"):
        messages.success(request, _("Single sign-on is disconnected."))
    if "old_password" in request.POST:
        if not request.POST.get("keep_tokens"):
            messages.success(request, _("Any API tokens of yours are revoked."))
        notice = _("Your password is changed. Other devices are signed out, and get no reminder.")
        return back_to_account(request, notice)
    return back_to_account(request, _("Your password is set. It signs you in on any device."))


@rate_limit("POST", ACCOUNT_CHANGES)
@thread_pool("POST", "password")
@safe_to_repeat(_password_saved)
@name_required
@staff_sign_on_first
def change_password(request: HttpRequest) -> HttpResponse:
    """Change the player's password, or set the first one of an account that has none."""
    player = player_of(request)
    had_password = player.has_usable_password()
    form = (ChangePasswordForm if had_password else NewPasswordForm)(player, posted(request))
    if form.is_valid():
        password_hash = make_password(form.cleaned_data["new_password1"])
        try:
            with transaction.atomic():
                services.set_password(player, password_hash)
                if had_password and not form.cleaned_data.get("keep_tokens"):
                    services.revoke_tokens(player)
                if form.cleaned_data.get("disconnect"):
                    services.disconnect_sign_on(player)
                services.sign_in(request, player, is_proven=had_password)
            return _password_saved(request)
        except ValidationError as error:
            form.add_error(None, error)
    title = _("Change password") if had_password else _("Set a password")
    return form_page(request, form, title, signs_out_others=had_password)


@open_to_strangers
@rate_limit("POST", MAIL)
def ask_for_reset(request: HttpRequest) -> HttpResponse:
    if not settings.ACESUP_SENDS_MAIL:
        return render(request, "site/accounts/no_mail.html")
    form = PasswordResetForm(posted(request))
    form.fields["email"].help_text = _("The address that you added on your Account page.")
    if form.is_valid():
        players = players_with_email(form.cleaned_data["email"])
        request_mail(players, f"{request.scheme}://{request.get_host()}")
        return redirect("password_reset_done")
    return form_page(request, form, _("Reset your password"))


@open_to_strangers
def reset_sent(request: HttpRequest) -> HttpResponse:
    page = "reset_sent" if settings.ACESUP_SENDS_MAIL else "no_mail"
    return render(request, f"site/accounts/{page}.html")


def _password_reset(request: HttpRequest) -> HttpResponse:
    notice = _(
        "The password of %(name)s is changed. Other devices are signed out, and any API tokens "
        "and connections to single sign-on are removed."
    )
    return back_to_account(request, notice % {"name": request.user})


@open_to_strangers
@thread_pool("POST", "password")
@safe_to_repeat(_password_reset)
def reset(request: HttpRequest, uidb64: str, token: str) -> HttpResponse:
    """The page behind the link in a reset mail. Choosing a password there signs the player in."""
    code = request.get_signed_cookie(_RESET_COOKIE, default="") if token == _FORM_STEP else token
    if not (player := player_to_reset(code or "")):
        return render(request, "site/accounts/reset.html", {"title": _("Reset your password")})
    if token != _FORM_STEP:
        # The secret leaves the address bar, and so stays out of the browser's history.
        page = reverse("password_reset_confirm", args=[uidb64, _FORM_STEP])
        seconds = settings.PASSWORD_RESET_TIMEOUT
        return redirect_with_secret(request, page, _RESET_COOKIE, token, seconds)
    form = NewPasswordForm(player, posted(request))
    if form.is_valid():
        password_hash = make_password(form.cleaned_data["new_password1"])
        try:
            with transaction.atomic():
                services.set_password(player, password_hash)
                services.shut_out_others(player)
                services.update_player(player, is_email_confirmed=True)
                services.sign_in(request, player)
            return _password_reset(request)
        except ValidationError as error:
            form.add_error(None, error)
    context = {"form": form, "title": _("Set a password"), "signs_out_others": True}
    return render(request, "site/accounts/reset.html", context | {"validlink": True})

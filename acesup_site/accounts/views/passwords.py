"""The pages for setting, changing and resetting a password."""

from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _

from acesup_site.accounts import services
from acesup_site.accounts.forms import ChangePasswordForm, NewPasswordForm
from acesup_site.accounts.repeats import safe_to_repeat
from acesup_site.accounts.reset_mail import request_reset
from acesup_site.accounts.selectors import players_with_email
from acesup_site.accounts.views.account import back_to_account, form_page
from acesup_site.common.pages import View, name_required, posted
from acesup_site.common.players import player_of


def _password_saved(request: HttpRequest) -> HttpResponse:
    if request.POST.get("revoke_tokens"):
        messages.success(request, _("Your tokens are revoked."))
    if request.POST.get("disconnect"):
        messages.success(request, _("Single sign-on is disconnected."))
    if "old_password" in request.POST:
        return back_to_account(request, _("Your password is changed."))
    return back_to_account(request, _("Your password is set. It signs you in on any device."))


@safe_to_repeat(_password_saved)
@name_required
def change_password(request: HttpRequest) -> HttpResponse:
    """Change the player's password, or set the first one of an account that has none."""
    player = player_of(request)
    if player.has_usable_password():
        form: Any = ChangePasswordForm(player, posted(request))
        title = _("Change password")
    else:
        form, title = NewPasswordForm(player, posted(request)), _("Set a password")
    if not form.is_valid():
        return form_page(request, form, title)
    password_hash = make_password(form.cleaned_data["new_password1"])
    try:
        with transaction.atomic():
            services.set_password(player, password_hash)
            if form.cleaned_data.get("revoke_tokens"):
                services.revoke_tokens(player)
            if form.cleaned_data.get("disconnect"):
                services.disconnect_sign_on(player)
            services.sign_in(request, player)
    except ValidationError as error:
        form.add_error(None, error)
        return form_page(request, form, title)
    return _password_saved(request)


def ask_for_reset(request: HttpRequest) -> HttpResponse:
    form = PasswordResetForm(posted(request))
    form.fields["email"].help_text = _("The address that you added on your Account page.")
    if form.is_valid():
        players = players_with_email(form.cleaned_data["email"])
        request_reset(players, f"{request.scheme}://{request.get_host()}")
        return redirect("password_reset_done")
    return form_page(request, form, _("Reset your password"))


def _password_reset(request: HttpRequest) -> HttpResponse:
    notice = _(
        "The password of %(name)s is changed. Other devices are signed out, and any API tokens "
        "and connections to single sign-on are removed."
    )
    return back_to_account(request, notice % {"name": request.user})


@method_decorator(safe_to_repeat(_password_reset), name="dispatch")
class ResetView(auth_views.PasswordResetConfirmView):
    """The page behind the link in a reset mail. Choosing a password there signs the player in."""

    form_class = NewPasswordForm
    template_name = "accounts/reset.html"

    def form_valid(self, form: Any) -> HttpResponse:
        password_hash = make_password(form.cleaned_data["new_password1"])
        try:
            with transaction.atomic():
                services.set_password(form.user, password_hash)
                services.shut_out_others(form.user)
                services.sign_in(self.request, form.user)
        except ValidationError as error:
            form.add_error(None, error)
            return self.form_invalid(form)
        return _password_reset(self.request)


def needs_mail(view: View) -> View:
    """Decorate a view so that, on a site that sends no mail, it says what to do instead."""

    @wraps(view)
    def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.ACESUP_SENDS_MAIL:
            return render(request, "accounts/no_mail.html")
        return view(request, *args, **kwargs)

    return checked

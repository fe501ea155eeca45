"""Signing up and in, and getting back in."""

from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.forms import AuthenticationForm, PasswordResetForm, SetPasswordForm
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext as _
from django.views.generic import FormView

from acesup_site.accounts import services
from acesup_site.accounts.forms import ResetForm, SignInForm, SignUpForm
from acesup_site.accounts.models import Player
from acesup_site.accounts.reset_mail import request_reset
from acesup_site.common.pages import View, posted
from acesup_site.common.players import viewer_of


class SignUpView(auth_views.RedirectURLMixin, FormView[SignUpForm]):
    form_class = SignUpForm
    template_name = "accounts/sign_up.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(next=self.get_redirect_url(), **kwargs)

    def make_player(self, form: SignUpForm) -> Player:
        return services.sign_up(**form.cleaned_data, viewer=viewer_of(self.request))

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        try:
            player = self.make_player(form)
        except ValidationError as error:
            form.add_error(None, error)
            return self.form_invalid(form)
        services.sign_in(self.request, player)
        _welcome(self.request, player)
        has_result = player.games.filter(finished_at__isnull=False, deal__isnull=False).exists()
        return redirect(self.get_redirect_url() or ("board" if has_result else "today"))


def _welcome(request: HttpRequest, player: Player) -> None:
    """Suggests a way back into the account. Templates turn the tag into a link."""
    if settings.ACESUP_SENDS_MAIL:
        text, tag = _("Welcome, %(name)s. In case you forget your password:"), "add-email"
    else:
        text, tag = _("Welcome, %(name)s. Save your password: no mail can reset it here."), ""
    messages.success(request, text % {"name": player}, extra_tags=tag)


class SignInView(auth_views.LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        services.sign_in(self.request, form.get_user())
        return redirect(self.get_success_url())


def ask_for_reset(request: HttpRequest) -> HttpResponse:
    form = PasswordResetForm(posted(request))
    form.fields["email"].help_text = _("The address that you added on your Account page.")
    if form.is_valid():
        players: list[Any] = list(form.get_users(form.cleaned_data["email"]))
        request_reset(players, f"{request.scheme}://{request.get_host()}")
        return redirect("password_reset_done")
    return render(request, "accounts/form.html", {"form": form, "title": _("Reset your password")})


class ResetView(auth_views.PasswordResetConfirmView):
    form_class = ResetForm
    template_name = "accounts/reset.html"
    success_url = reverse_lazy("sign-in")

    def form_valid(self, form: "SetPasswordForm[Any]") -> HttpResponse:
        notice = _("The password of %(name)s is changed, and any API tokens are revoked. Sign in.")
        messages.success(self.request, notice % {"name": form.user})
        return super().form_valid(form)


def needs_mail(view: View) -> View:
    """On a site that sends no mail, the page says what to do instead."""

    @wraps(view)
    def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.ACESUP_SENDS_MAIL:
            return render(request, "accounts/no_mail.html")
        return view(request, *args, **kwargs)

    return checked

"""Signing up and in, and getting back in."""

from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.forms import AuthenticationForm
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.generic import FormView

from acesup_site.accounts import services
from acesup_site.accounts.forms import SignInForm, SignUpForm
from acesup_site.common.players import viewer_of


class SignUpView(auth_views.RedirectURLMixin, FormView[SignUpForm]):
    form_class = SignUpForm
    template_name = "accounts/sign_up.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(next=self.get_redirect_url(), **kwargs)

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        try:
            player = services.sign_up(**form.cleaned_data, viewer=viewer_of(self.request))
        except ValidationError as error:
            form.add_error(None, error)
            return self.form_invalid(form)
        services.sign_in(self.request, player)
        messages.success(self.request, _("Welcome, %(name)s.") % {"name": player})
        has_result = player.games.filter(finished_at__isnull=False, deal__isnull=False).exists()
        return redirect(self.get_redirect_url() or ("board" if has_result else "today"))


class SignInView(auth_views.LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(sends_mail=settings.ACESUP_SENDS_MAIL, **kwargs)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        services.sign_in(self.request, form.get_user())
        return redirect(self.get_success_url())


def with_mail(view: Any) -> Any:
    """The view exists only on a site that can send mail."""

    @wraps(view)
    def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not settings.ACESUP_SENDS_MAIL:
            raise Http404
        return view(request, *args, **kwargs)

    return checked

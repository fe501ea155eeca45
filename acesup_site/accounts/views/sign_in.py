"""The pages for signing up and signing in."""

from contextlib import AbstractContextManager
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth import views as auth_views
from django.contrib.auth.forms import AuthenticationForm
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.generic import FormView

from acesup_site.accounts import services
from acesup_site.accounts.forms import SignInForm, SignUpForm
from acesup_site.accounts.repeats import safe_to_repeat
from common.errors import NotFound
from common.limits import SIGN_IN, SIGN_UP
from common.players.selectors import has_account, player_of, viewer_of
from common.policies import open_to_strangers, public_site_only, rate_limit, thread_pool
from common.text import one_line
from leaderboards.rooms.views import enter_after_sign_up
from leaderboards.services import leagues


def next_page(request: HttpRequest) -> str:
    """Return the address in the request's `next` field if it is on this site, or else ""."""
    view: Any = auth_views.RedirectURLMixin()
    view.request = request
    return str(view.get_redirect_url())


def go_on(request: HttpRequest) -> HttpResponse:
    """Send a player who has signed in to the page that they asked for, or to today's deal."""
    return redirect(next_page(request) or "today")


def _welcome(request: HttpRequest) -> HttpResponse:
    """Greet a new player, and say what it takes to get back into their account."""
    player = player_of(request)
    # `common/message.html` turns the tag into a link.
    if not player.has_usable_password():
        text, tag = _("Welcome, %(name)s. Your account lives in this browser."), ""
    elif settings.ACESUP_SENDS_MAIL:
        text = _("Welcome, %(name)s. With an email address you can reset a forgotten password.")
        tag = "add-email"
    else:
        text, tag = _("Welcome, %(name)s. Save your password: no mail can reset it here."), ""
    messages.success(request, text % {"name": player}, extra_tags=tag)
    has_result = player.games.filter(finished_at__isnull=False, deal__isnull=False).exists()
    return redirect(next_page(request) or ("board" if has_result else "today"))


@public_site_only
@rate_limit("POST", SIGN_UP)
@thread_pool("POST", "password")
@method_decorator(safe_to_repeat(_welcome), name="dispatch")
class SignUpView(FormView[SignUpForm]):
    form_class = SignUpForm
    template_name = "site/accounts/sign_up.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return go_on(request) if has_account(request) else super().get(request, *args, **kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if has_account(request):
            notice = _("You are already signed in as %(name)s. Sign out to make another account.")
            messages.info(request, notice % {"name": request.user})
            return go_on(request)
        return super().post(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        groups = {name: self.request.POST.get(name, "") for name in ("league", "room")}
        return super().get_context_data(next=next_page(self.request), **groups, **kwargs)

    def admission(self) -> AbstractContextManager[Any]:
        """Return the transaction in which the player is made. An invitation is spent in it."""
        return transaction.atomic()

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        username, password = form.cleaned_data["username"], form.cleaned_data["password"]
        try:
            credentials = services.check_credentials(username, password or None)
            with self.admission():
                player = services.register(credentials, viewer=viewer_of(self.request))
                services.sign_in(self.request, player, is_proven=bool(password))
        except ValidationError as error:
            form.add_error(None, error)
            return self.form_invalid(form)
        if invite_code := one_line(self.request.POST.get("league", "")):
            _join_league(self.request, invite_code)
        if ticket := self.request.POST.get("room"):
            enter_after_sign_up(self.request, ticket)
        return _welcome(self.request)


def _join_league(request: HttpRequest, invite_code: str) -> None:
    """Put a new player in the league whose invitation they chose their name on."""
    try:
        leagues.join(player_of(request), invite_code)
    except ValidationError as error:
        messages.error(request, error.messages[0])
    except NotFound as error:
        messages.error(request, str(error))


@open_to_strangers
@rate_limit("POST", *SIGN_IN)
@thread_pool("POST", "password")
@method_decorator(safe_to_repeat(go_on), name="dispatch")
class SignInView(auth_views.LoginView):
    form_class: type[AuthenticationForm] = SignInForm
    template_name = "site/accounts/sign_in.html"

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        services.sign_in(self.request, form.get_user(), is_proven=True)
        return redirect(self.get_success_url())


class StaffSignInView(SignInView):
    """The admin site's sign-in page, which accepts only staff."""

    form_class = AdminAuthenticationForm
    next_page = "admin:index"
    extra_context = {"for_staff": True}

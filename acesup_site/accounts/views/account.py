"""The Account page, and the changes that it leads to."""

from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from acesup_site.accounts import devices, services
from acesup_site.accounts.export import export_json
from acesup_site.accounts.forms import ConfirmedForm, NameForm
from acesup_site.accounts.selectors import has_sign_on, lives_in_one_browser
from acesup_site.accounts.sessions import was_proven
from common.limits import ACCOUNT_CHANGES, DOWNLOADS
from common.pages import View, name_required, posted, qr_picture
from common.players.selectors import player_of, viewer_of
from common.policies import rate_limit, thread_pool

CODE_COOKIE = "device_code"


@rate_limit("POST", ACCOUNT_CHANGES)
@name_required
def account(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    name = "" if player.needs_new_name else player.username
    form = NameForm(posted(request), initial={"username": name})
    if form.is_valid():
        try:
            services.rename(player, form.cleaned_data["username"])
            return back_to_account(request, _("Your name is changed."))
        except ValidationError as error:
            form.add_error(None, error)
    context = {
        "form": form,
        "identities": list(player.identities.order_by("pk")),
        "devices": player.devices(),
        "device_code": _device_code(request),
        "lives_in_one_browser": lives_in_one_browser(player),
        "sends_mail": settings.ACESUP_SENDS_MAIL,
    }
    return render(request, "site/accounts/account.html", context)


def _device_code(request: HttpRequest) -> dict[str, str] | None:
    """Return the code that this browser asked for, with its QR picture, while it still works."""
    code = request.get_signed_cookie(CODE_COOKIE, default=None)
    if not (code and devices.still_works(code, player_of(request))):
        return None
    address = request.build_absolute_uri(reverse("link-device"))
    picture = qr_picture(f"{address}?code={code}")
    return {"text": f"{code[:4]} {code[4:]}", "address": address, "picture": picture}


@rate_limit("GET", DOWNLOADS)
@thread_pool("GET", "long work")
@login_required
@require_safe
def export(request: HttpRequest) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        export_json(player_of(request)),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="acesup-data.json"'},
    )


@rate_limit("POST", ACCOUNT_CHANGES)
@thread_pool("POST", "password")
def delete_account(request: HttpRequest) -> HttpResponse:
    player = viewer_of(request)
    if player is None:
        # A POST here is usually a second tap. Its next sign-in must not lead back to this page.
        return redirect("sign-in") if posted(request) else redirect_to_login(request.path)
    form = ConfirmedForm(player, posted(request))
    if form.is_valid():
        services.delete_player(player)
        auth.logout(request)
        messages.success(request, _("Your account and your games are deleted."))
        return redirect("sign-in")
    return render(request, "site/accounts/delete.html", {"form": form})


def form_page(request: HttpRequest, form: BaseForm, title: str, **more: bool) -> HttpResponse:
    """Render a page that holds one form, whose button repeats the title."""
    return render(request, "site/accounts/form.html", {"form": form, "title": title, **more})


def staff_sign_on_first(view: View) -> View:
    """Decorate a view that adds a way into an account, which would open the admin site too.

    Such a view asks for the password. Staff who have a sign-on instead must have come by it.
    """

    @wraps(view)
    def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        player = viewer_of(request)
        is_unchecked = player and player.is_staff and not player.has_usable_password()
        if is_unchecked and not was_proven(request) and has_sign_on(player_of(request)):
            return redirect_to_login(request.path, "admin:login")
        return view(request, *args, **kwargs)

    return checked


def redirect_with_secret(
    request: HttpRequest, page: str, cookie: str, secret: str, seconds: int
) -> HttpResponse:
    """Redirect to a page with a new secret for it to show.

    A short-lived cookie carries the secret, because the session would store it unhashed.
    """
    response = redirect(page)
    response.set_signed_cookie(
        cookie, secret, max_age=seconds, httponly=True, secure=request.is_secure(), samesite="Lax"
    )
    return response


def back_to_account(request: HttpRequest, message: str) -> HttpResponse:
    """Redirect to the Account page, which then shows `message`."""
    messages.success(request, message)
    return redirect("account")

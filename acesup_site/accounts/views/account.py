"""The account page, and the changes that it leads to."""

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from knox.models import AuthToken

from acesup_site.accounts import services
from acesup_site.accounts.export import export_json
from acesup_site.accounts.forms import ConfirmedForm, EmailForm, NameForm, PasswordForm
from acesup_site.common.pages import name_required, posted
from acesup_site.common.players import player_of

_NEW_TOKEN = "new_token"


@name_required
def account(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    form = NameForm(posted(request), initial={"username": player.username})
    if form.is_valid():
        try:
            services.update_player(player, **form.cleaned_data)
            return _done(request, _("Your name is changed."))
        except ValidationError as error:
            form.add_error(None, error)
    context = {
        "form": form,
        "tokens": AuthToken.objects.filter(user=player).order_by("-created"),
        "new_token": request.get_signed_cookie(_NEW_TOKEN, default=None),
        "sends_mail": settings.ACESUP_SENDS_MAIL,
    }
    response = render(request, "accounts/account.html", context)
    response.delete_cookie(_NEW_TOKEN)
    return response


@name_required
def new_token(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("account")
    # Handed to the next page in a brief cookie: the session would store it unhashed.
    response, key = redirect("account"), services.new_token(player_of(request))
    response.set_signed_cookie(
        _NEW_TOKEN, key, max_age=30, httponly=True, secure=request.is_secure()
    )
    return response


@name_required
def revoke_token(request: HttpRequest, start: str) -> HttpResponse:
    token = AuthToken.objects.filter(user=request.user, token_key=start).first()
    if token is None:
        return _done(request, _("That token is already revoked."))
    if request.method == "POST":
        token.delete()
        return _done(request, _("The token is revoked."))
    return render(request, "accounts/revoke.html", {"token": token})


@name_required
def become_bot(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    form = ConfirmedForm(player, posted(request))
    if form.is_valid():
        services.update_player(player, is_bot=True)
    elif not player.is_bot:
        return render(request, "accounts/bot.html", {"form": form})
    return _done(request, _("This account is a bot, and is ranked on the bots’ board."))


@name_required
def change_password(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    form = PasswordForm(player, posted(request))
    if form.is_valid():
        revokes = form.cleaned_data.get("revoke_tokens")
        services.change_password(
            player, form.cleaned_data["new_password1"], keep_tokens=not revokes
        )
        auth.update_session_auth_hash(request, player)
        if revokes:
            return _done(request, _("Your password is changed, and your tokens are revoked."))
        return _done(request, _("Your password is changed."))
    return _form_page(request, form, _("Change password"))


@name_required
def change_email(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    form = EmailForm(player, posted(request), initial={"email": player.email})
    if form.is_valid():
        services.update_player(player, email=form.cleaned_data["email"])
        return _done(request, _("Your email is saved."))
    return _form_page(request, form, _("Change email"))


@login_required
@require_safe
def export(request: HttpRequest) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        export_json(player_of(request)),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="acesup-data.json"'},
    )


@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    form = ConfirmedForm(player, posted(request))
    if form.is_valid():
        auth.logout(request)
        player.delete()
        messages.success(request, _("Your account and your games are deleted."))
        return redirect("sign-in")
    return render(request, "accounts/delete.html", {"form": form})


def _form_page(request: HttpRequest, form: BaseForm, title: str) -> HttpResponse:
    return render(request, "accounts/form.html", {"form": form, "title": title})


def _done(request: HttpRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("account")

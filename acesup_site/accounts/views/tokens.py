"""The pages for someone who plays by program: API tokens, and declaring the account a bot."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from acesup_site.accounts import services
from acesup_site.accounts.forms import ConfirmedForm
from acesup_site.accounts.repeats import form_digest
from acesup_site.accounts.selectors import tokens_of
from acesup_site.accounts.views.account import redirect_with_secret
from common.limits import ACCOUNT_CHANGES
from common.pages import name_required, posted, requested_page
from common.players.selectors import player_of
from common.policies import rate_limit, thread_pool

_TOKEN_COOKIE = "new_token"
_REVOKED_KEY = "last_revoked_token"


@rate_limit("POST", ACCOUNT_CHANGES)
@name_required
def tokens(request: HttpRequest) -> HttpResponse:
    """List the player's tokens, or make one, which the list then shows once."""
    player = player_of(request)
    if request.method == "POST":
        # The key comes from the form, so that a double tap makes one token. Revoking a token
        # changes the purpose, so that sending its form again cannot bring it back.
        purpose = f"make a token for {player.pk} after {request.session.get(_REVOKED_KEY)}"
        key = services.new_token(player, form_digest(request, purpose))
        return redirect_with_secret(request, "new-token", _TOKEN_COOKIE, key, seconds=30)
    new_token = request.get_signed_cookie(_TOKEN_COOKIE, default=None)
    context = {"tokens": requested_page(request, tokens_of(player), 20), "new_token": new_token}
    response = render(request, "site/accounts/tokens.html", context)
    response.delete_cookie(_TOKEN_COOKIE)
    return response


@name_required
def revoke_token(request: HttpRequest, start: str) -> HttpResponse:
    token = tokens_of(player_of(request)).filter(token_key=start).first()
    if token is None:
        return _back_to_tokens(request, _("That token is already revoked."))
    if request.method == "POST":
        token.delete()
        request.session[_REVOKED_KEY] = start
        return _back_to_tokens(request, _("The token is revoked."))
    return render(request, "site/accounts/revoke.html", {"token": token})


@rate_limit("POST", ACCOUNT_CHANGES)
@thread_pool("POST", "password")
@name_required
def become_bot(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    form = ConfirmedForm(player, posted(request))
    if form.is_valid():
        services.update_player(player, is_bot=True)
    elif not player.is_bot:
        return render(request, "site/accounts/bot.html", {"form": form})
    return _back_to_tokens(request, _("This account is a bot, and is ranked among bots."))


def _back_to_tokens(request: HttpRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("new-token")

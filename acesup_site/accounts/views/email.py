"""The pages for giving an email address, and for confirming it."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from acesup_site.accounts import services
from acesup_site.accounts.forms import ConfirmedForm, EmailForm
from acesup_site.accounts.reset_mail import player_to_confirm, request_mail
from acesup_site.accounts.views.account import back_to_account, form_page, staff_sign_on_first
from common.errors import NotFound
from common.limits import ACCOUNT_CHANGES, MAIL
from common.pages import name_required, posted
from common.players.selectors import player_of
from common.policies import open_to_strangers, rate_limit, thread_pool


@rate_limit("POST", ACCOUNT_CHANGES, MAIL)
@thread_pool("POST", "password")
@name_required
@staff_sign_on_first
def change_email(request: HttpRequest) -> HttpResponse:
    """Remove the player's address, or mail a link to a new one. The old one stays until then."""
    player = player_of(request)
    shown = player.new_email or player.email
    # An address that was stored while the site sent mail can still be removed.
    if not (settings.ACESUP_SENDS_MAIL or (shown and not request.POST.get("email"))):
        return render(request, "site/accounts/no_mail.html")
    form = EmailForm(player, posted(request), initial={"email": shown})
    if not form.is_valid():
        return form_page(request, form, _("Change email"))
    address = form.cleaned_data["email"]
    if not address or (address == player.email and player.is_email_confirmed):
        services.update_player(player, email=address, new_email="")
        return back_to_account(request, _("Your email is saved."))
    services.update_player(player, new_email=address)
    request_mail([player], f"{request.scheme}://{request.get_host()}", is_confirmation=True)
    return back_to_account(
        request, _("A mail is on its way. Open its link to confirm the address.")
    )


@open_to_strangers
@rate_limit("POST", ACCOUNT_CHANGES)
@thread_pool("POST", "password")
def confirm_email(request: HttpRequest, id: int, token: str) -> HttpResponse:
    """The page behind the link in a confirmation mail.

    A mistyped address reaches a stranger, who must not get the account. So a browser that is not
    signed in to it is asked for its password, or else for its name, which the mail leaves out.
    """
    if not (player := player_to_confirm(id, token)):
        raise NotFound(_("This link has expired. Ask for another under “Change email” on Account."))
    if player.new_email and request.user != player:
        form = ConfirmedForm(player, posted(request))
        if not form.is_valid():
            return form_page(request, form, _("Confirm your address"))
    services.confirm_email(player)
    messages.success(request, _("Your email address is confirmed."))
    return redirect("account" if request.user == player else "today")

"""The page on which a player sets their reminder."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from acesup_site.reminders import services
from acesup_site.reminders.forms import ReminderForm
from acesup_site.reminders.selectors import BROWSER_KEY, reminder_of
from acesup_site.reminders.subscriptions import site_public_key
from common.limits import ACCOUNT_CHANGES
from common.pages import posted
from common.players.selectors import player_of
from common.policies import rate_limit


@rate_limit("POST", ACCOUNT_CHANGES)
@login_required
def reminder_page(request: HttpRequest) -> HttpResponse:
    reminder = reminder_of(player_of(request))
    initial = {"hour": reminder.hour} if reminder else {}
    form = ReminderForm(posted(request), initial=initial)
    if form.is_valid():
        services.turn_on(request, **form.cleaned_data)
        messages.success(request, _("Your reminder is saved."))
        return redirect("reminder")
    context = {
        "form": form,
        "reminder": reminder,
        "is_here": reminder and reminder.browser == request.session.get(BROWSER_KEY),
        "public_key": site_public_key(),
    }
    return render(request, "site/reminders/page.html", context)


@login_required
def turn_off(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        services.turn_off(player_of(request))
        messages.success(request, _("Your reminder is off."))
    return redirect("reminder")

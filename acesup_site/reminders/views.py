"""The page on which a player sets their reminder."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from acesup_site.reminders import services
from acesup_site.reminders.forms import ReminderForm
from acesup_site.reminders.selectors import BROWSER_KEY, has_failed, reminder_of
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
        "has_failed": has_failed(reminder),
        "public_key": site_public_key(),
    }
    return render(request, "site/reminders/page.html", context)


@rate_limit("POST", ACCOUNT_CHANGES)
@never_cache
@login_required
def subscription(request: HttpRequest) -> HttpResponse:
    """Tell the service worker which subscription the site holds, or take a new one."""
    reminder = reminder_of(player_of(request))
    if not reminder or reminder.browser != request.session.get(BROWSER_KEY):
        return JsonResponse({})
    if request.method != "POST":
        held = {"endpoint": reminder.endpoint, "key": site_public_key()}
        return JsonResponse(held | {"token": get_token(request)})
    form = ReminderForm({**request.POST.dict(), "hour": reminder.hour, "time_zone": "UTC"})
    if not form.is_valid():
        return JsonResponse(form.errors, status=400)
    fields = {name: form.cleaned_data[name] for name in ("endpoint", "p256dh", "auth", "service")}
    services.replace_subscription(reminder, **fields)
    return JsonResponse({})


@login_required
def turn_off(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        services.turn_off(player_of(request))
        messages.success(request, _("Your reminder is off."))
    return redirect("reminder")

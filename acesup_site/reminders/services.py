"""Changes to a player's reminder."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language

from acesup_site.reminders.models import Reminder
from acesup_site.reminders.schedule import next_time
from acesup_site.reminders.selectors import BROWSER_KEY
from common.players.models import Player
from common.players.selectors import lock_players, player_of
from games.days import read_zone


@transaction.atomic
def turn_on(request: HttpRequest, *, hour: int, time_zone: str, **subscription: Any) -> None:
    """Send the player's reminder to the browser that makes the request, at this hour.

    The time of the last reminder is kept, so a new hour or browser gets no second one that day.
    """
    # The id comes from the session's key, so that both requests of a double tap store the same.
    new_id = salted_hmac("reminder", str(request.session.session_key)).hexdigest()[:32]
    for player in lock_players([player_of(request).pk]):
        # A browser has one subscription, which an earlier player of that browser may still hold.
        Reminder.objects.filter(endpoint=subscription["endpoint"]).exclude(player=player).delete()
        fields = {
            "hour": hour,
            "time_zone": time_zone,
            "language": get_language(),
            "browser": request.session.setdefault(BROWSER_KEY, new_id),
            "site_host": request.get_host(),
            "due_at": next_time(hour, read_zone(time_zone), timezone.now()),
            "unanswered": 0,
            "failed_at": None,
        }
        Reminder.objects.update_or_create(player=player, defaults=fields | subscription)


def replace_subscription(reminder: Reminder, **fields: Any) -> None:
    """Send a reminder to its browser's new subscription, unless it has moved to another browser."""
    if not Reminder.objects.filter(endpoint=fields["endpoint"]).exists():
        stored = Reminder.objects.filter(pk=reminder.pk, browser=reminder.browser)
        stored.update(failed_at=None, **fields)


def turn_off(player: Player) -> None:
    Reminder.objects.filter(player=player).delete()


def change_language(player: Player, language: str) -> None:
    Reminder.objects.filter(player=player).update(language=language)


def adopt_reminder(player: Player, guest: Player) -> None:
    """Give a guest's reminder to the player whom they sign in as, unless that player has one."""
    if not Reminder.objects.filter(player=player).exists():
        Reminder.objects.filter(player=guest).update(player=player)


@contextmanager
def handing_over_browser(request: HttpRequest, player: Player) -> Iterator[None]:
    """Carry the browser's id across a sign-in as `player`, and stop another's reminder to it."""
    browser = request.session.get(BROWSER_KEY)
    former = request.session.get(SESSION_KEY)
    yield
    if browser:
        request.session[BROWSER_KEY] = browser
        Reminder.objects.filter(player=former, browser=browser).exclude(player=player).delete()

"""Reading reminders."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from acesup_site.reminders.models import Reminder
from acesup_site.reminders.subscriptions import service_of
from common.players.models import Player
from common.queries import prepared
from games.models import Game, Kind, Series

# The key under which a session holds the id of its browser. See `Reminder.browser`.
BROWSER_KEY = "reminder_browser"

_DAYS_BEFORE_THE_OFFER = 3


def reminder_of(player: Player) -> Reminder | None:
    """Return the player's reminder, unless its browser has been signed out."""
    return next(filter(is_signed_in, _reminders(player.pk)), None)


@prepared
def _reminders(player_id: int) -> QuerySet[Reminder]:
    return Reminder.objects.filter(player=player_id)


def is_signed_in(reminder: Reminder) -> bool:
    """Return whether the browser that a reminder goes to is still signed in as its player.

    The id is in the session's data, because a session's key changes with the player's password.
    """
    sessions = reminder.player.sessions.filter(expire_date__gt=timezone.now())
    return any(each.get_decoded().get(BROWSER_KEY) == reminder.browser for each in sessions)


def has_failed(reminder: Reminder | None) -> bool:
    """Return whether a reminder's last message failed, or the site may no longer send to it."""
    return bool(reminder and (reminder.failed_at or not service_of(reminder.endpoint)))


def may_offer_reminder(game: Game) -> bool:
    """Return whether a game's result may offer a reminder. The browser decides the rest."""
    if game.kind != Kind.FIRST or not (game.deal and game.deal.is_daily) or game.player.is_bot:
        return False
    return len(_days_with_no_reminder(game.player_id)) == _DAYS_BEFORE_THE_OFFER


@prepared
def _days_with_no_reminder(player_id: int) -> QuerySet[Game, Any]:
    first_tries = Game.objects.filter(player=player_id, kind=Kind.FIRST, player__reminder=None)
    return first_tries.filter(deal__series=Series.SITE).values("pk")[:_DAYS_BEFORE_THE_OFFER]


def failing_reminders() -> int:
    """Return how many reminders have failed in the past hour, and not been sent since."""
    failed = Reminder.objects.filter(failed_at__gt=timezone.now() - timedelta(hours=1))
    # A subscription that is gone is no fault of the site's.
    return failed.exclude(service="").count()


def exported_reminders(player: Player) -> Iterable[Any]:
    """Return the player's reminder for their export, without the keys that could send to it."""
    fields = ("hour", "time_zone", "language", "endpoint", "due_at", "sent_at", "unanswered")
    return list(Reminder.objects.filter(player=player).values(*fields))

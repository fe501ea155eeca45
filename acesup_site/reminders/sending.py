"""The job that sends the reminders which are due.

A reminder is recorded as sent before its message leaves. A crash can therefore lose a message, but
nothing can send one twice.
"""

import logging
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from acesup_site.reminders.models import Reminder
from acesup_site.reminders.schedule import latest_time, next_time
from acesup_site.reminders.selectors import is_signed_in
from acesup_site.reminders.subscriptions import service_of
from common.jobs.jobs import UNTIL_DONE, Job, Postpone
from games.models import Deal, Game
from games.selectors.deals import latest_deal

if TYPE_CHECKING:
    from acesup_site.reminders.push import Answer, Outbox

logger = logging.getLogger(__name__)

_LATE_AFTER = timedelta(hours=1)
_MOST_UNANSWERED = 14
_SECONDS_BEFORE_A_RETRY = 300
_BATCH_SECONDS = 0.5


class ReminderJob(Job[Reminder]):
    """The job that sends reminders. It has threads and connections only while it awaits answers."""

    def __init__(self) -> None:
        self._outbox: Outbox | None = None
        super().__init__(
            "reminders",
            self._pending,
            self._remind,
            UNTIL_DONE,
            interval=20,
            batch_size=100,
            batch_seconds=_BATCH_SECONDS,
            is_write_heavy=True,
        )

    def __call__(self) -> bool:
        """Start a batch of messages, record the answers so far, and return whether work is left."""
        more_are_due = super().__call__()
        if self._outbox is None:
            return more_are_due
        for reminder, answer in self._outbox.answers(0 if more_are_due else _BATCH_SECONDS):
            _record(reminder, answer)
        if more_are_due or len(self._outbox) or self.due().exists():
            return True
        self._outbox.close()
        self._outbox = None
        return False

    def _pending(self) -> QuerySet[Reminder]:
        due = Reminder.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
        return due.exclude(service__in=self._outbox.full_services() if self._outbox else [])

    def _remind(self, reminder: Reminder) -> None:
        """Send a reminder, skip it or stop it, so that it is no longer pending."""
        now, deal = timezone.now(), latest_deal()
        if deal is None or not deal.is_open:
            raise Postpone(seconds=60)
        # The player may change the reminder at any moment, and their change wins.
        unchanged = _as_stored(reminder, due_at=reminder.due_at)
        hour_came_at = latest_time(reminder.hour, reminder.zone, now)
        late_at = min(hour_came_at + _LATE_AFTER, deal.closes_at)
        next_at = next_time(reminder.hour, reminder.zone, now)
        unanswered = _unanswered(reminder)
        days_gone = (
            (now - reminder.failed_at).days if reminder.failed_at and not reminder.service else 0
        )
        if max(unanswered, days_gone) >= _MOST_UNANSWERED or not is_signed_in(reminder):
            unchanged.delete()
        elif now >= late_at or not _is_wanted(reminder, deal, now):
            unchanged.update(due_at=next_at)
        elif unchanged.update(due_at=next_at, sent_at=now, unanswered=unanswered + 1):
            seconds_to_live = int((late_at - now).total_seconds())
            self._open_outbox().send(reminder, _message(reminder), seconds_to_live)

    def _open_outbox(self) -> "Outbox":
        if self._outbox is None:
            from acesup_site.reminders.push import Outbox

            self._outbox = Outbox()
        return self._outbox


def _as_stored(reminder: Reminder, **conditions: object) -> QuerySet[Reminder]:
    return Reminder.objects.filter(pk=reminder.pk, endpoint=reminder.endpoint, **conditions)


def _unanswered(reminder: Reminder) -> int:
    """Return how many reminders have been sent since the player last started a daily game."""
    if reminder.sent_at is None:
        return 0
    since = Game.objects.filter(player=reminder.pk, started_at__gte=reminder.sent_at)
    return 0 if since.exclude(deal=None).exists() else reminder.unanswered


def _is_wanted(reminder: Reminder, deal: Deal, now: datetime) -> bool:
    """Return whether a reminder of this deal may be sent now."""
    if sent_at := reminder.sent_at:
        same_date = sent_at.astimezone(reminder.zone).date() == now.astimezone(reminder.zone).date()
        if same_date or sent_at >= deal.opens_at:
            return False
    player = reminder.player
    is_shut_out = not player.is_active or (settings.ACESUP_ACCESS == "private" and player.is_guest)
    # The operator may have taken the service off the list since the browser subscribed.
    if is_shut_out or not reminder.service or not service_of(reminder.endpoint):
        return False
    return not Game.objects.filter(player=player, deal=deal).exists()


def _message(reminder: Reminder) -> dict[str, str]:
    with translation.override(reminder.language):
        body = _("Today’s deal is waiting. It takes two minutes.")
    return {"title": settings.ACESUP_SITE_NAME, "body": body, "lang": reminder.language}


def _record(reminder: Reminder, answer: "Answer") -> None:
    """Act on a service's answer. `reminder` is the row as it was before the message left."""
    if answer.problem:
        logger.warning("A reminder was not sent by %s: %s", reminder.service, answer.problem)
        # One that is gone is kept, so that its player is told and its browser can replace it.
        service = "" if answer.is_gone else reminder.service
        _as_stored(reminder).update(failed_at=timezone.now(), service=service)
    elif reminder.failed_at:
        _as_stored(reminder).update(failed_at=None)
    if answer.may_retry:
        now = timezone.now()
        retry_at = now + timedelta(seconds=max(answer.retry_after, _SECONDS_BEFORE_A_RETRY))
        _as_stored(reminder, hour=reminder.hour, time_zone=reminder.time_zone).update(
            due_at=min(retry_at, next_time(reminder.hour, reminder.zone, now)),
            sent_at=reminder.sent_at,
            unanswered=reminder.unanswered,
        )

"""The part of the `audit` command that checks reminders."""

from collections.abc import Iterator

from django.utils import timezone

from acesup_site.reminders.models import Reminder
from acesup_site.reminders.schedule import next_time
from acesup_site.reminders.subscriptions import service_of
from common.batches import read_each


def audit_reminders(*, mend: bool) -> Iterator[str]:
    """Describe each reminder that cannot be sent, or that would miss its next hour.

    Mending deletes the first kind, and gives the second its right time.
    """
    for reminder in read_each(Reminder.objects.all(), 500):
        stored = Reminder.objects.filter(pk=reminder.pk, due_at=reminder.due_at)
        next_at = next_time(reminder.hour, reminder.zone, timezone.now())
        if not service_of(reminder.endpoint):
            yield f"Player {reminder.pk}: the reminder's push service is not on the allowed list."
            if mend:
                stored.delete()
        elif reminder.due_at > next_at:
            yield f"Player {reminder.pk}: the reminder is due at {reminder.due_at}, not {next_at}."
            if mend:
                stored.update(due_at=next_at)

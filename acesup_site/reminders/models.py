from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models


class Reminder(models.Model):
    """A player's daily reminder, with the push subscription of the one browser that it goes to."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    hour = models.PositiveSmallIntegerField()
    time_zone = models.CharField(max_length=64)
    language = models.CharField(max_length=15)

    browser = models.CharField(max_length=32, help_text="An id that the browser's session holds.")
    endpoint = models.TextField(db_index=True)
    p256dh = models.CharField(max_length=88, help_text="The browser's public key.")
    auth = models.CharField(max_length=24, help_text="The browser's authentication secret.")
    # This is emptied when the service says that the subscription is gone.
    service = models.TextField(help_text="The entry of the allowed list that the endpoint matched.")
    site_host = models.TextField(help_text="Where it was asked for. The push service is told this.")

    due_at = models.DateTimeField(db_index=True)
    sent_at = models.DateTimeField(null=True, help_text="When the last one was sent.")
    unanswered = models.PositiveSmallIntegerField(
        default=0, help_text="Reminders sent in a row with no daily game between them."
    )
    failed_at = models.DateTimeField(null=True, db_index=True, help_text="When one last failed.")

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

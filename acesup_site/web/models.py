from django.db import models
from django.utils import timezone


class Submission(models.Model):
    """A form that was sent a moment ago. Only the same request again can find or read it."""

    key = models.CharField(max_length=64, primary_key=True)
    sent_at = models.DateTimeField(default=timezone.now)
    answer = models.TextField(blank=True, help_text="Encrypted. Empty while it is worked out.")

    def __str__(self) -> str:
        return self.key

import secrets
from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

DAYS_VALID = 7


def new_code() -> str:
    return secrets.token_hex(16)


def default_expiry() -> datetime:
    return timezone.now() + timedelta(days=DAYS_VALID)


class Invitation(models.Model):
    """A link with which to sign up to a private site."""

    code = models.CharField(max_length=32, unique=True, default=new_code, editable=False)
    note = models.CharField(
        max_length=200, blank=True, help_text="Whom it is for. Only you see it."
    )
    uses_left = models.PositiveIntegerField(default=1, help_text="How many people it lets in.")
    expires_at = models.DateTimeField(default=default_expiry)
    is_revoked = models.BooleanField("revoked", default=False)

    def __str__(self) -> str:
        return self.note or f"Invitation {self.pk}"

    @property
    def path(self) -> str:
        return reverse("invitation", args=[self.code])

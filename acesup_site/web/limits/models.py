from django.db import models


class RateWindow(models.Model):
    """The hits of one caller on one limit, in one window of time."""

    key = models.CharField(max_length=64)
    ends_at = models.BigIntegerField(help_text="Unix time.")
    hits = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "ends_at"], name="one_rate_window")]

from django.conf import settings
from django.db import models


class Identity(models.Model):
    """Who a provider says a player is. Only these two claims are stable, so only they count."""

    issuer = models.TextField()
    subject = models.TextField()
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="identities")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["issuer", "subject"], name="one_identity")]

    def __str__(self) -> str:
        return f"{self.subject} at {self.issuer}"

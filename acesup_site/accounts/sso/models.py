from urllib.parse import urlsplit

from django.conf import settings
from django.db import models


class Identity(models.Model):
    """A connection between a player and a person at the sign-on provider.

    The person is known by issuer and subject, the only claims that OpenID Connect keeps stable.
    """

    issuer = models.TextField()
    subject = models.TextField()
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="identities")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["issuer", "subject"], name="one_identity")]

    @property
    def host(self) -> str:
        return urlsplit(self.issuer).netloc

from django.db import models


class SiteKey(models.Model):
    """The fingerprint of one of the site's secrets, or a key that outlasts them. See `keys`."""

    name = models.CharField(max_length=30, primary_key=True)
    value = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.name

from django.db import models


class SiteKey(models.Model):
    """A secret's fingerprint, a lasting key or a shared setting. See `keys` and `agreement`."""

    name = models.CharField(max_length=30, primary_key=True)
    value = models.CharField(max_length=64)

from django.db import models


class Heartbeat(models.Model):
    """When the worker of a queue last ran beat's heartbeat task. `/readyz` writes the row "web"."""

    queue = models.CharField(max_length=20, primary_key=True)
    at = models.DateTimeField()

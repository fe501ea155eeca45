from django.db import models


class Heartbeat(models.Model):
    """When a worker last ran a task from this queue that beat had sent."""

    queue = models.CharField(max_length=20, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.queue

from django.db import models


class Claim(models.Model):
    """A worker's attempts at one item of a job. The item is the row whose primary key is `key`.

    The claim is deleted when the item is done. One that lapses after the last attempt stays, and
    marks the item as failed.
    """

    job = models.CharField(max_length=64)
    key = models.CharField(max_length=64)
    attempts = models.PositiveIntegerField(default=0)
    is_last_attempt = models.BooleanField(default=False)
    due_at = models.DateTimeField(help_text="No worker takes the item before this time.")
    cause = models.CharField(max_length=200, blank=True, help_text="Why the last attempt failed.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["job", "key"], name="one_claim_an_item")]

"""What the analysis worker owes, and what it has worked out."""

from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models.deal import Deal
from games.models.game import Game


class Claim(models.Model):
    """A worker's hold on a job: the row of the model `job` whose primary key is `key`.

    It is deleted when the job is done. One that lapses after the last attempt marks it as failed.
    """

    MOST_ATTEMPTS = 3
    # Longer than any job takes. A killed worker's job is taken up again after this long.
    LASTS = timedelta(seconds=30)
    # Between an error and the next attempt.
    PAUSE = timedelta(seconds=2)

    job = models.CharField(max_length=64)
    key = models.CharField(max_length=64)
    attempts = models.PositiveSmallIntegerField(default=1)
    due_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["job", "key"], name="one_claim_a_job")]

    def __str__(self) -> str:
        return f"{self.job} {self.key}"


class Review(models.Model):
    """Owed while `findings` is null. Until then it may have a `blind_half` to show."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    due_at = models.DateTimeField(default=timezone.now)
    # Kept only while it is owed, and null for a visitor.
    asked_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    blind_half = models.JSONField(null=True)
    findings = models.JSONField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(findings__isnull=True), name="reviews_owed")
        ]

    def __str__(self) -> str:
        return str(self.game_id)


class Hint(models.Model):
    """The blind player's advice on a visible position. Owed while `moves` is null."""

    key = models.CharField(max_length=64, primary_key=True)
    view = models.JSONField()
    moves = models.JSONField(null=True)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(fields=["made_at"], condition=Q(moves__isnull=True), name="hints_owed")
        ]

    def __str__(self) -> str:
        return self.key


class PositionNote(models.Model):
    """Work on a position, kept so that the next review to pass through it can skip it."""

    key = models.CharField(max_length=64, primary_key=True)
    value = models.JSONField()
    made_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key


class RoundChoice(models.Model):
    """How many first tries played a round from one table (`before`) to another (`after`)."""

    deal = models.ForeignKey(Deal, models.CASCADE, db_index=False)
    before = models.CharField(max_length=16)
    after = models.CharField(max_length=16)
    players = models.IntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["deal", "before", "after"], name="one_choice_count")
        ]

    def __str__(self) -> str:
        return f"{self.before} to {self.after}"

"""The analysis worker's pending work, and its results."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models.deal import Deal
from games.models.game import Game


class Review(models.Model):
    """A game's review. `findings` is a `games.solver.findings.Findings`, or null while pending."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    due_at = models.DateTimeField(default=timezone.now)
    # Limits how many reviews one player has waiting. Null for a visitor, and once it is done.
    asked_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    findings = models.JSONField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(findings__isnull=True), name="reviews_owed")
        ]


class Hint(models.Model):
    """The blind player's advice on what a player can see. It is pending while `moves` is null."""

    key = models.CharField(max_length=64, primary_key=True)
    view = models.JSONField()
    moves = models.JSONField(null=True)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(fields=["made_at"], condition=Q(moves__isnull=True), name="hints_owed")
        ]


class PositionNote(models.Model):
    """The solver's findings on one position, kept for the next review that passes through it."""

    key = models.CharField(max_length=64, primary_key=True)
    value = models.JSONField()
    made_at = models.DateTimeField(default=timezone.now, db_index=True)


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

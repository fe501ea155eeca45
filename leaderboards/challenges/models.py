"""Challenges, and the players who have opened them."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.models import Game


class Challenge(models.Model):
    """A link that sets whoever opens it the deal of a finished game, and that game's score."""

    code = models.CharField(max_length=16, primary_key=True)
    game = models.ForeignKey(Game, models.CASCADE, related_name="challenges")
    created_at = models.DateTimeField(default=timezone.now)
    is_withdrawn = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game"], condition=Q(is_withdrawn=False), name="one_live_challenge"
            )
        ]

    @property
    def url(self) -> str:
        return reverse("challenge", args=[self.code])


class Answer(models.Model):
    """A record that a player opened a challenge, which their game on its deal answers.

    That game is looked up and not stored, so it counts wherever and however it ends.
    """

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="answers", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="answers")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    is_seen = models.BooleanField(default=False, help_text="The sender has looked at it.")
    keeps_score = models.BooleanField(
        default=True, help_text="Neither player has ended their running score since."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["challenge", "player"], name="one_answer")]

    @property
    def url(self) -> str:
        """The address at which the sender sees the two games side by side."""
        return f"{reverse('challenge', args=[self.challenge_id])}?answer={self.pk}"

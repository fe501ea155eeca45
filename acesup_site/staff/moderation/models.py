from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models import Game

LONGEST_NOTE = 200


class Action(models.Model):
    """A line of the moderation log: what an operator did, and whether it was undone."""

    class Kind(models.TextChoices):
        RESET_NAME = "reset", "Name reset"
        HIDE = "hide", "Player hidden"
        VOID = "void", "Game voided"
        DISMISS = "dismiss", "Report dismissed"

    kind = models.CharField(max_length=10, choices=Kind)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=30, help_text="The player's name until then.")
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")
    taken_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    taken_at = models.DateTimeField(default=timezone.now)
    undone_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    undone_at = models.DateTimeField(null=True)

    class Meta:
        # The permissions of reports cover the log too.
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.name}"


class Report(models.Model):
    """One player's report of another's name or game. It is open until it has an action."""

    # The site's own report of a doubtful name has no reporter.
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=30, help_text="The player's name when it was made.")
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    note = models.CharField(max_length=LONGEST_NOTE, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    action = models.ForeignKey(Action, models.SET_NULL, null=True, related_name="reports")

    class Meta:
        default_permissions = ("view", "change")
        constraints = [
            models.UniqueConstraint(
                fields=["reporter", "player", "name"],
                condition=Q(game=None),
                name="one_report_of_a_name",
            ),
            models.UniqueConstraint(fields=["reporter", "game"], name="one_report_of_a_game"),
        ]

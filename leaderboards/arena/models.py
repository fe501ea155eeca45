from datetime import timedelta
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.kit.scoring import Totals

TABLES = 1000
LONGEST_VERSION = 40

ABANDONED_AFTER = timedelta(hours=24)
RUNS_KEPT = timedelta(days=30)
LOGS_KEPT_PER_BOT = 3
ENTRIES_KEPT_PER_BOT = 50


class Summed(models.Model):
    """Stores `Totals`."""

    games = models.BigIntegerField(default=0)
    cleared = models.BigIntegerField(default=0)
    wins = models.BigIntegerField(default=0)
    skill = models.BigIntegerField(default=0)
    skill_squared = models.BigIntegerField(default=0)

    class Meta:
        abstract = True

    @property
    def totals(self) -> Totals:
        return Totals(*(getattr(self, name) for name in Totals._fields))


class Entry(Summed):
    """One version of a bot under one rule set: every scored run of it, pooled."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    version = models.CharField(max_length=LONGEST_VERSION, blank=True)
    rules = models.CharField(max_length=20)
    floor = models.FloatField(null=True, help_text="The low end of its interval, which ranks it.")
    purged_games = models.BigIntegerField(default=0, help_text="Of runs that are no longer kept.")
    entered_at = models.DateTimeField(default=timezone.now, help_text="Its latest run's start.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "rules", "version"], name="one_arena_entry")
        ]
        indexes = [models.Index(fields=["rules", "-floor"], name="arena_board")]

    def __str__(self) -> str:
        return f"{self.player} {self.version}".strip()


class RunStatus(models.TextChoices):
    PLAYING = "playing"
    SCORING = "scoring"
    DONE = "done"


class Run(Summed):
    """Its totals are those of the tables scored so far."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="runs")
    status = models.CharField(max_length=10, choices=RunStatus, default=RunStatus.PLAYING)
    round = models.PositiveSmallIntegerField(default=0, help_text="How many rounds are stored.")
    abandoned = models.BooleanField(default=False)
    mistakes = models.JSONField(default=list, help_text="The costliest, each with its game.")
    started_at = models.DateTimeField(default=timezone.now)
    played_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(
                fields=["status", "played_at"], condition=~Q(status="done"), name="open_runs"
            )
        ]

    def __str__(self) -> str:
        return str(self.id)

    @property
    def is_overdue(self) -> bool:
        idle = timezone.now() - self.played_at
        return self.status == RunStatus.PLAYING and idle >= ABANDONED_AFTER


class RunLog(models.Model):
    """The bulk of a run, a line for each table, in the form that `tables` reads and writes."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="log")
    decks = models.TextField()
    moves = models.TextField()
    piles = models.TextField(help_text="Where the moves lead, so that a round replays no other.")

    def __str__(self) -> str:
        return str(self.pk)

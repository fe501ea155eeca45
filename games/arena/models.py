from datetime import timedelta
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.engine import RULE_SETS
from games.kit.scoring import Totals

# The number of games in a run.
TABLES = 1000
LONGEST_VERSION = 40

ABANDONED_AFTER = timedelta(hours=24)
RUN_RETENTION = timedelta(days=30)
MOST_LOGS_PER_BOT = 3
MOST_ENTRIES_PER_BOT = 50


# Release 1.1 did not store the reference's mean with its totals. These are the ones that it used.
_FIRST_REFERENCE_MEANS = {"standard": 38.030, "classic": 37.971, "strict": 37.971}


class Summed(models.Model):
    """A row that stores the `Totals` of some games."""

    games = models.BigIntegerField(default=0)
    cleared = models.BigIntegerField(default=0)
    wins = models.BigIntegerField(default=0)
    skill = models.BigIntegerField(default=0)
    skill_squared = models.BigIntegerField(default=0)
    reference_mean = models.FloatField(
        null=True, help_text="The mean score of the reference that `skill` is measured from."
    )

    class Meta:
        abstract = True

    @staticmethod
    def fields_for(totals: Totals, rules: str) -> dict[str, Any]:
        """Return the values to store for totals that are measured from the current reference."""
        return {**totals._asdict(), "reference_mean": RULE_SETS[rules].reference_mean}

    def totals_under(self, rules: str) -> Totals:
        """Return the stored totals, with skill measured from the current reference.

        Skill plus the reference's mean estimates a bot's own mean, whichever reference measured
        it. So after a change of reference, stored skill only needs shifting to stay comparable.
        """
        stored = Totals(*(getattr(self, name) for name in Totals._fields))
        now = RULE_SETS[rules].reference_mean
        then = self.reference_mean or _FIRST_REFERENCE_MEANS.get(rules, now)
        return stored.shifted(round(100 * then) - round(100 * now))


class BotVersion(Summed):
    """One version of a bot under one rule set, with the totals of all its scored runs."""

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
        db_table = "arena_entry"

    @property
    def totals(self) -> Totals:
        return self.totals_under(self.rules)


class RunStatus(models.TextChoices):
    PLAYING = "playing"
    SCORING = "scoring"
    DONE = "done"


class Run(Summed):
    """A bot's games on one set of fresh deals, with the totals of those scored so far."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    entry = models.ForeignKey(BotVersion, models.CASCADE, related_name="runs")
    status = models.CharField(max_length=10, choices=RunStatus, default=RunStatus.PLAYING)
    round = models.PositiveSmallIntegerField(default=0, help_text="How many rounds are stored.")
    abandoned = models.BooleanField(default=False)
    mistakes = models.JSONField(default=list, help_text="The costliest, each with its game.")
    reference_version = models.PositiveSmallIntegerField(
        default=1, help_text="The version of the reference that began to score it."
    )
    started_at = models.DateTimeField(default=timezone.now)
    played_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(
                fields=["status", "played_at"], condition=~Q(status="done"), name="open_runs"
            )
        ]

    @property
    def totals(self) -> Totals:
        return self.totals_under(self.entry.rules)

    @property
    def is_overdue(self) -> bool:
        """Whether the run has been left for so long that it counts as abandoned."""
        idle = timezone.now() - self.played_at
        return self.status == RunStatus.PLAYING and idle >= ABANDONED_AFTER


class RunLog(models.Model):
    """A run's decks, moves and piles: a line for each table, which `tables` reads and writes."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="log")
    decks = models.TextField()
    moves = models.TextField()
    # Each table's current piles are stored, so that earlier rounds need no replay.
    piles = models.TextField(help_text="Where the moves lead, so that a round replays no other.")

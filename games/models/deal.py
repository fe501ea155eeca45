from datetime import datetime
from functools import lru_cache

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import days
from games.engine import Deck, commitment_of, read_deck

_read_stored_deck = lru_cache(maxsize=64)(read_deck)


class RuleSet(models.TextChoices):
    STANDARD = "standard", _("Standard")
    CLASSIC = "classic", _("Classic")
    STRICT = "strict", _("Strict")


class Difficulty(models.TextChoices):
    EASY = "easy", _("Easy")
    MEDIUM = "medium", _("Medium")
    HARD = "hard", _("Hard")


class Deal(models.Model):
    """One day's cards. `seed`, `deck` and `solution` are secret until it settles."""

    date = models.DateField(unique=True)
    rules = models.CharField(max_length=10, choices=RuleSet)
    seed = models.CharField(max_length=64)
    deck = models.TextField()
    solution = models.TextField()
    difficulty = models.CharField(max_length=10, choices=Difficulty)
    par = models.PositiveSmallIntegerField()
    settled_at = models.DateTimeField(null=True, help_text="When its unfinished games were ended.")
    choices_counted = models.BooleanField(default=False)
    last_game_counted = models.UUIDField(null=True)

    def __str__(self) -> str:
        return self.date.isoformat()

    @property
    def cards(self) -> Deck:
        return _read_stored_deck(self.deck)

    @property
    def commitment(self) -> str:
        return commitment_of(self.seed)

    @property
    def opens_at(self) -> datetime:
        return days.opening_of(self.date)

    @property
    def closes_at(self) -> datetime:
        return self.opens_at + days.DAY

    @property
    def settles_at(self) -> datetime:
        return self.closes_at + days.GRACE

    @property
    def is_open(self) -> bool:
        return self.date == days.today()

    @property
    def is_settled(self) -> bool:
        """By the clock, so that nothing waits on a worker."""
        return timezone.now() >= self.settles_at

import secrets
from datetime import date
from functools import lru_cache
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine import RULE_SETS, Deck, commitment_of, read_deck

# Counting from a fixed day keeps a deal's number when earlier deals are added to the archive.
_FIRST_NUMBERED_DAY = date(2026, 1, 1)

_read_stored_deck = lru_cache(maxsize=64)(read_deck)


def rule_choices() -> list[tuple[str, str]]:
    """The name and the label of each rule set, for fields and forms."""
    return [(name, gettext(rules.label)) for name, rules in RULE_SETS.items()]


class Difficulty(models.TextChoices):
    EASY = "easy", _("Easy")
    MEDIUM = "medium", _("Medium")
    HARD = "hard", _("Hard")


def new_secret() -> str:
    return secrets.token_hex(32)


class Series(models.Model):
    """A run of daily deals: its rules, where its day turns, and who may see it.

    The site's own is public, and leaves `rules` and `time_zone` empty to follow the settings.
    """

    SITE = "daily"

    id = models.CharField(max_length=32, primary_key=True)
    rules = models.CharField(max_length=10, choices=rule_choices, blank=True)
    time_zone = models.CharField(max_length=64, blank=True)
    path = models.CharField(
        max_length=100,
        blank=True,
        db_default="",
        default="",
        help_text="Where its pages are, below the site's root.",
    )
    players = models.ManyToManyField(
        settings.AUTH_USER_MODEL, related_name="+", help_text="Its audience, unless it is public."
    )
    # Seeds the samples that measure skill. It is stored, so that a figure can always be repeated.
    secret = models.CharField(max_length=64, default=new_secret)

    class Meta:
        verbose_name_plural = "series"

    def __str__(self) -> str:
        return self.id

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or settings.ACESUP_TIME_ZONE)


class Deal(models.Model):
    """One day's cards. `seed`, `deck` and `solution` are secret until it settles."""

    series = models.ForeignKey(
        Series, models.CASCADE, default=Series.SITE, related_name="deals", db_index=False
    )
    date = models.DateField()
    opens_at = models.DateTimeField()
    closes_at = models.DateTimeField()
    settles_at = models.DateTimeField()
    rules = models.CharField(max_length=10, choices=rule_choices)
    seed = models.CharField(max_length=64)
    deck = models.TextField()
    solution = models.TextField()
    difficulty = models.CharField(max_length=10, choices=Difficulty)
    par = models.PositiveSmallIntegerField()
    needs_no_luck = models.BooleanField(
        db_default=False, default=False, help_text="It was picked so that good play wins it."
    )
    simulated_scores = models.JSONField(null=True, help_text="Simulated games, by cards cleared.")
    settled_at = models.DateTimeField(null=True, help_text="When its unfinished games were ended.")
    choices_counted = models.BooleanField(default=False)
    last_game_counted = models.UUIDField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["series", "date"], name="one_deal_a_day")]
        indexes = [
            models.Index(
                fields=["settles_at"], condition=models.Q(settled_at=None), name="deals_to_settle"
            )
        ]

    def __str__(self) -> str:
        return self.date.isoformat()

    @property
    def cards(self) -> Deck:
        return _read_stored_deck(self.deck)

    @property
    def number_or_date(self) -> str:
        """What players call the deal, such as "#70". A deal from before number 1 has its date."""
        number = (self.date - _FIRST_NUMBERED_DAY).days + 1
        return f"#{number}" if number > 0 else str(self)

    @property
    def commitment(self) -> str:
        return commitment_of(self.seed)

    @property
    def win_rate(self) -> float:
        """The share of the deal's simulated games that are won. It needs `simulated_scores`."""
        counts: list[int] = self.simulated_scores or [0]
        return counts[-1] / sum(counts)

    @property
    def is_public(self) -> bool:
        return self.series_id == Series.SITE

    @property
    def url(self) -> str:
        return self._page(f"deals/{self.date}/")

    @property
    def solution_url(self) -> str:
        return self._page(f"deals/{self.date}/solution/")

    @property
    def series_url(self) -> str:
        return self._page("")

    @property
    def todays_url(self) -> str:
        """The address of whichever deal of the same series is open."""
        return self._page("" if self.is_public else "deals/today/")

    @property
    def is_open(self) -> bool:
        return self.opens_at <= timezone.now() < self.closes_at

    @property
    def is_settled(self) -> bool:
        """Whether the deadline has passed.

        The clock decides, so that nothing waits for a worker.
        """
        return timezone.now() >= self.settles_at

    def _page(self, path: str) -> str:
        return reverse("today") + ("" if self.is_public else self.series.path) + path


class DealOrder(models.Model):
    """A deal that is still to be made."""

    series = models.ForeignKey(Series, models.CASCADE, related_name="+", db_index=False)
    date = models.DateField()
    needed_at = models.DateTimeField(db_index=True, help_text="The soonest needed is made first.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["series", "date"], name="one_order_a_day")]

    def __str__(self) -> str:
        return f"{self.series_id} {self.date}"

import secrets
from datetime import date
from enum import StrEnum
from functools import lru_cache
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine import RULE_SETS, Deck, commitment_of, read_deck
from games.solver import BONUS_DEALS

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


class SeriesKind(StrEnum):
    """What a series is for. Its id begins with its kind, so no query is needed to tell."""

    DAILY = "daily"
    BONUS = "bonus"
    SEASON = "season"
    ROOM = "room"

    @classmethod
    def of(cls, series_id: str) -> "SeriesKind":
        """Read the kind from an id such as "bonus-2". A season's series has the season's own id."""
        return cls.__members__.get(series_id.partition("-")[0].upper(), cls.SEASON)


class Series(models.Model):
    """A run of deals, one a day: its rules, where its day turns, and who may see it.

    The site has one for its daily deals, and one for each of a day's bonus deals. Those are public,
    and leave `rules` and `time_zone` empty to follow the settings. Any other has an audience.
    """

    SITE = "daily"
    BONUS = tuple(f"bonus-{number}" for number in range(1, BONUS_DEALS + 1))
    # The site's own series, in the order in which a day's deals are played.
    ON_BOARDS = (SITE, *BONUS)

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
    def kind(self) -> SeriesKind:
        return SeriesKind.of(self.series_id)

    @property
    def is_daily(self) -> bool:
        """Whether it is the site's daily deal, which streaks, wins and accuracy are counted on."""
        return self.series_id == Series.SITE

    @property
    def is_on_boards(self) -> bool:
        """Whether it is the site's daily deal or one of its bonus deals."""
        return self.series_id in Series.ON_BOARDS

    @property
    def is_sealed(self) -> bool:
        """Whether it is a sealed season's own deal."""
        return self.kind is SeriesKind.SEASON

    @property
    def is_in_room(self) -> bool:
        """Whether it was dealt in a room. Each such deal has a series to itself."""
        return self.kind is SeriesKind.ROOM

    @property
    def room_code(self) -> str | None:
        """The code of the room in which it was dealt. Its series' id is like "room-K7M2QX-3"."""
        return self.series_id.split("-")[1] if self.is_in_room else None

    @property
    def bonus_number(self) -> int:
        """Which of its day's bonus deals it is, from 1, or 0 if it is not one."""
        return Series.ON_BOARDS.index(self.series_id) if self.is_on_boards else 0

    @property
    def bonus_name(self) -> str:
        number = self.bonus_number
        # Translators: A further shuffle of the cards, which a player opens by winning the last.
        return gettext("Bonus deal %(number)s") % {"number": number} if number else ""

    @property
    def url(self) -> str:
        bonus = f"bonus/{self.bonus_number}/" if self.bonus_number else ""
        return self._page("" if self.is_in_room else f"deals/{self.date}/{bonus}")

    @property
    def solution_url(self) -> str:
        return f"{self.url}solution/"

    @property
    def series_url(self) -> str:
        return self._page("")

    @property
    def todays_url(self) -> str:
        """The address of the deal that the same players begin today with."""
        return self._page("deals/today/" if self.is_sealed else "")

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
        return reverse("today") + ("" if self.is_on_boards else self.series.path) + path


class DealOrder(models.Model):
    """A deal that is still to be made. One for a day's first bonus deal stands for them all."""

    series = models.ForeignKey(Series, models.CASCADE, related_name="+", db_index=False)
    date = models.DateField()
    needed_at = models.DateTimeField(db_index=True, help_text="The soonest needed is made first.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["series", "date"], name="one_order_a_day")]

from datetime import date, datetime
from functools import cached_property
from uuid import uuid4
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import days
from games.models import Series
from games.selectors import deals
from leaderboards.models import League


class Measure(models.TextChoices):
    SKILL = "skill", _("Skill")
    CLEARED = "cleared", _("Cards cleared")


class Season(models.Model):
    """A contest on the site's deals or, if it is sealed, on a series of its own."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=50)
    first_day = models.DateField()
    last_day = models.DateField()
    weekdays = models.JSONField(help_text="Those that count; 1 is Monday.")
    measure = models.CharField(max_length=10, choices=Measure)
    best = models.PositiveSmallIntegerField(null=True, help_text="Days counted, under `cleared`.")
    series = models.OneToOneField(Series, models.PROTECT, null=True, related_name="season")
    created_at = models.DateTimeField(default=timezone.now)
    last_played_at = models.DateTimeField(null=True, help_text="When a sealed deal was opened.")
    announced_through = models.DateField(null=True)
    ended_early = models.BooleanField(default=False)
    finished_at = models.DateTimeField(null=True, help_text="When the standings were fixed.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["league"], condition=Q(finished_at=None), name="one_season_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def sealed(self) -> bool:
        return self.series_id is not None

    @property
    def played_series(self) -> Series:
        return self.series or deals.SITE_SERIES

    @property
    def zone(self) -> ZoneInfo:
        return self.played_series.zone

    @cached_property
    def today(self) -> date:
        # A sealed season's zone never changes, so its calendar needs no stored deal.
        return timezone.now().astimezone(self.zone).date() if self.sealed else deals.today()

    @property
    def has_begun(self) -> bool:
        return self.today >= self.first_day

    @property
    def days(self) -> list[date]:
        """Those that count."""
        span = map(
            date.fromordinal, range(self.first_day.toordinal(), self.last_day.toordinal() + 1)
        )
        return [day for day in span if day.isoweekday() in self.weekdays]

    @property
    def days_so_far(self) -> list[date]:
        return [day for day in self.days if day <= self.today]

    def counts(self, day: date) -> bool:
        return self.first_day <= day <= self.last_day and day.isoweekday() in self.weekdays

    def settles_at(self, day: date) -> datetime:
        if self.sealed:
            return days.times_of(day, self.zone).settles_at
        stored = deals.opened_deals().filter(date=day).values_list("settles_at", flat=True)
        return stored.first() or deals.times_for(day).settles_at


class Entrant(models.Model):
    """A player of a season. It outlives their membership and their account, as a place does."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="entrants", db_index=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    has_left = models.BooleanField(default=False)
    final = models.JSONField(null=True, help_text="The standing, once the season is finished.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "player"], name="one_entrant")]

    def __str__(self) -> str:
        return f"{self.player} in {self.season}"


class EntrantDay(models.Model):
    """What a game does not tell: that a sealed deal was opened, or why the owner voided the day."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="days", db_index=False)
    day = models.DateField()
    void_reason = models.CharField(max_length=200, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entrant", "day"], name="one_entrant_day")]

    def __str__(self) -> str:
        return f"{self.entrant} on {self.day}"


class Webhook(models.Model):
    """Where a league's results are posted. `url` is a secret, and is never shown again."""

    league = models.OneToOneField(League, models.CASCADE, primary_key=True)
    url = models.CharField(max_length=500)
    site_url = models.CharField(max_length=300, help_text="For links: a worker has no request.")
    created_at = models.DateTimeField(default=timezone.now)
    last_posted_at = models.DateTimeField(null=True)
    problem = models.CharField(max_length=100, blank=True, help_text="How the last try failed.")
    is_off = models.BooleanField(default=False)

    def __str__(self) -> str:
        return str(self.league_id)


class Post(models.Model):
    """A message that is owed. A worker claims it by moving `due_at` into the future."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="posts")
    body = models.JSONField()
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"post {self.pk}"

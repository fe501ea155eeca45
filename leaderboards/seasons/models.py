from bisect import bisect_right
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from functools import cached_property, lru_cache
from math import ceil
from typing import Any
from uuid import uuid4
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_noop

from games import days
from games.models import Series
from games.selectors import deals
from leaderboards.measures import Measure, season_measures
from leaderboards.models import League
from leaderboards.scorecards import DailyValues, Scorecard
from leaderboards.seasons.cells import Record

# How long the owner has, once the last day's replays open, to void a game.
TIME_TO_CHECK = timedelta(hours=24)
# The reason for a void that the site itself makes. It is stored in English, and shown translated.
ARRIVED_LATE = gettext_noop("Played as a guest, and added after the season was over.")


class Season(models.Model):
    """A contest on the site's deals or, if it is sealed, on a series of its own."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=50)
    first_day = models.DateField()
    last_day = models.DateField()
    weekdays = models.JSONField(help_text="The weekdays that count; 1 is Monday.")
    measure = models.CharField(max_length=10, help_text="The `season_name` of a measure.")
    best = models.PositiveSmallIntegerField(null=True, help_text="The best days, as planned.")
    series = models.OneToOneField(Series, models.PROTECT, null=True, related_name="season")
    created_at = models.DateTimeField(default=timezone.now)
    ended_early = models.BooleanField(default=False)
    planned_last_day = models.DateField(null=True, help_text="Kept when it is ended early.")
    finished_at = models.DateTimeField(null=True, help_text="When the standings became final.")
    placed_by_mean_skill = models.BooleanField(
        default=False, help_text="It finished when scores were mean skill, and keeps those scores."
    )
    announced_through = models.DateField(null=True, help_text="The last day posted or passed over.")
    settle_due_at = models.DateTimeField(
        null=True, db_index=True, help_text="When a worker should next post or finish it."
    )
    deals_due_at = models.DateTimeField(
        null=True, db_index=True, help_text="When a worker should order its next sealed deal."
    )

    def __str__(self) -> str:
        return self.name

    @property
    def ranked_by(self) -> Measure:
        return season_measures()[self.measure]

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
        # A sealed season's zone never changes, so its open deal is always the calendar's.
        return timezone.now().astimezone(self.zone).date() if self.sealed else deals.today()

    @property
    def has_begun(self) -> bool:
        return self.today >= self.first_day

    @property
    def is_over(self) -> bool:
        """Whether its last deal has closed. The standings become final later."""
        return self.finished_at is not None or self.today > self.days[-1]

    @property
    def days(self) -> tuple[date, ...]:
        """The days that count, in order."""
        return days_between(self.first_day, self.last_day, tuple(self.weekdays))

    @property
    def days_so_far(self) -> list[date]:
        """The days that count and have opened."""
        return [day for day in self.days if day <= self.today]

    @property
    def closed_days(self) -> list[date]:
        """The days that count and have closed."""
        return [day for day in self.days if self.finished_at or day < self.today]

    @property
    def planned_days(self) -> tuple[date, ...]:
        """The days that would have counted had it not been ended early."""
        last = self.planned_last_day or self.last_day
        return days_between(self.first_day, last, tuple(self.weekdays))

    @property
    def best_days(self) -> int | None:
        return self.best_among(len(self.days))

    @property
    def least_days_at_end(self) -> int:
        """How many days a player needs to be ranked in the final standings."""
        return self.ranked_by.season_least_days(len(self.days))

    @cached_property
    def final_at(self) -> datetime:
        """When the time to check ends. The standings also wait for pending figures."""
        # The day on which it was ended early may be long after the last one that counts.
        last = self.last_day + days.DAY if self.ended_early else self.days[-1]
        return self.settles_at(last) + TIME_TO_CHECK

    def best_among(self, days: int) -> int | None:
        """Return how many of a player's days count. Ending early keeps their share of the whole."""
        return self.best and ceil(self.best * days / len(self.planned_days))

    def counts(self, day: date) -> bool:
        return self.first_day <= day <= self.last_day and day.isoweekday() in self.weekdays

    def day_after(self, day: date) -> date | None:
        """Return the next day that counts, if there is one."""
        return next((each for each in self.days if each > day), None)

    def count_days_after(self, day: date) -> int:
        return len(self.days) - bisect_right(self.days, day)

    def settles_at(self, day: date) -> datetime:
        if self.sealed:
            return days.times_of(day, self.zone).settles_at
        return (deals.opened_deal_of(day) or deals.times_for(day)).settles_at


@lru_cache(maxsize=128)
def days_between(first: date, last: date, weekdays: tuple[int, ...]) -> tuple[date, ...]:
    span = map(date.fromordinal, range(first.toordinal(), last.toordinal() + 1))
    return tuple(day for day in span if day.isoweekday() in weekdays)


class Entrant(models.Model):
    """A player of a season, with their standing. It outlives their membership and their account.

    The standing is derived from games and `EntrantDay`s until it is final.
    """

    RECORD_COLUMNS = ("cleared", "skill", "accuracy", "uncounted")
    TOTAL_COLUMNS = ("score", "days", "days_measured", "is_withdrawn", "is_shown")

    season = models.ForeignKey(Season, models.CASCADE, related_name="entrants", db_index=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    has_left = models.BooleanField(default=False, help_text="They left before it was over.")
    cleared = models.TextField(default="", help_text="A character a day, from the first day.")
    skill = models.TextField(default="", help_text="A character a day, from the first day.")
    accuracy = models.TextField(default="", help_text="A character a day, from the first day.")
    uncounted = models.JSONField(default=dict, help_text="Days voided, or only opened.")
    score = models.IntegerField(null=True)
    days = models.PositiveSmallIntegerField(default=0, help_text="Days with a result that stands.")
    days_measured = models.PositiveSmallIntegerField(default=0, help_text="Days with a value.")
    is_withdrawn = models.BooleanField(default=False, help_text="They left, or cannot be ranked.")
    is_shown = models.BooleanField(default=False, help_text="They have a line in the standings.")
    is_final = models.BooleanField(default=False)
    is_champion = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "player"], name="one_entrant")]

    @property
    def record(self) -> Record:
        return self.record_of(self.season, [getattr(self, name) for name in self.RECORD_COLUMNS])

    @staticmethod
    def record_of(season: Season, columns: Sequence[Any]) -> Record:
        """Read the values of `RECORD_COLUMNS`, which are far quicker to fetch than models."""
        *written, uncounted = columns
        card = Scorecard(*(DailyValues.read(season.first_day, marks) for marks in written))
        return Record(card, uncounted)


class EntrantDay(models.Model):
    """A note that an entrant opened a sealed deal, or that the owner voided their day."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="notes", db_index=False)
    day = models.DateField()
    void_reason = models.CharField(max_length=200, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entrant", "day"], name="one_entrant_day")]


class Webhook(models.Model):
    """Where a league's results are posted. `url` is a secret, and is never shown again."""

    league = models.OneToOneField(League, models.CASCADE, primary_key=True)
    url = models.CharField(max_length=500)
    language = models.CharField(max_length=20, default="en", help_text="Of its posts.")
    site_url = models.CharField(max_length=300, help_text="For links: a worker has no request.")
    created_at = models.DateTimeField(default=timezone.now)
    tested_at = models.DateTimeField(null=True, help_text="When a test was last asked for.")
    last_posted_at = models.DateTimeField(null=True)
    is_unconfirmed = models.BooleanField(default=False, help_text="The last post got no answer.")
    problem = models.CharField(max_length=200, blank=True, help_text="How the last try failed.")
    is_off = models.BooleanField(default=False)


class Post(models.Model):
    """A message that waits for a league's chat.

    A season's results are put into words only when they are sent, so that a name which is deleted,
    hidden or reset meanwhile is not posted.
    """

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="posts")
    season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="+")
    day = models.DateField(null=True, help_text="Whose results to post. None is the champions.")
    text = models.TextField(default="", help_text="Plain text, for a post with no season.")
    is_test = models.BooleanField(default=False)

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from leaderboards.models import League
from leaderboards.periods import Period, read_period


class Contest(models.Model):
    """A finished week or month of the cards board, on the whole site or within one league."""

    board = models.CharField(max_length=20)
    last_day = models.DateField()
    # A deleted league's awards stay, without its name.
    league = models.ForeignKey(League, models.SET_NULL, null=True, related_name="+")
    # The id of the league's newest membership when the period finished. Later members took no part.
    last_member = models.BigIntegerField(null=True)
    is_news = models.BooleanField(default=True, help_text="Whether its awards are announced.")
    due_since = models.DateTimeField(
        null=True, default=timezone.now, help_text="Set while its awards are to be worked out."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["board", "league"], name="one_league_contest"),
            models.UniqueConstraint(
                fields=["board"], condition=Q(last_member=None), name="one_site_contest"
            ),
        ]
        indexes = [
            models.Index(
                fields=["due_since"], condition=Q(due_since__isnull=False), name="contests_due"
            )
        ]

    @property
    def is_of_site(self) -> bool:
        return self.last_member is None

    @property
    def period(self) -> Period:
        return read_period(self.board.partition("/")[0], self.last_day)


class Award(models.Model):
    """A place among a contest's first three.

    It lapses if its player's `score` falls, and the places pass on. They pass back if it returns.
    """

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="awards", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    rank = models.SmallIntegerField()
    score = models.IntegerField()
    is_shared = models.BooleanField()
    is_told = models.BooleanField()
    is_lapsed = models.BooleanField(default=False, help_text="Kept so as not to be told twice.")
    fell_from = models.IntegerField(null=True, help_text="A score that its player has lost.")

    # Selectors set this to the league's name, for a viewer who is a member.
    league_name: str | None = None

    class Meta:
        constraints = [models.UniqueConstraint(fields=["contest", "player"], name="one_award")]

    @property
    def url(self) -> str | None:
        """The address of the board on which it was won, if the viewer may see that."""
        contest = self.contest
        if contest.is_of_site:
            return reverse("board", args=[contest.period])
        return self.league_name and reverse("league", args=[contest.league_id, contest.period])


class ToldStreak(models.Model):
    """The last day of the latest streak whose end a player has been told of."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    last_day = models.DateField()

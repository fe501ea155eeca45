import secrets
from datetime import timedelta
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.models import Deal, Game
from leaderboards.models import League

MOST_PLAYERS = 40
CLOSES_AFTER = timedelta(days=1)
# Time limits, in seconds.
SHORTEST_LIMIT, DEFAULT_LIMIT, LONGEST_LIMIT = 30, 300, 3600

# No two of these look alike. Six of them give 2.4 × 10⁸ codes.
CODE_ALPHABET, CODE_LENGTH = "2346789ACDEFHJKMNPQRTVWXY", 6


def new_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _position in range(CODE_LENGTH))


class Phase(models.TextChoices):
    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    PLAYING = "playing"
    OVER = "over"


class Room(models.Model):
    """A room and its latest deal. A closed room keeps its row, so its code is never used again."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    time_limit = models.PositiveSmallIntegerField(null=True, help_text="In seconds.")
    phase = models.CharField(max_length=10, choices=Phase, default=Phase.LOBBY)
    number = models.PositiveIntegerField(default=0, help_text="Of the latest deal, from 1.")
    starts_at = models.DateTimeField(null=True, help_text="When the latest countdown ends.")
    # Null during a countdown: no deal or game exists until its cards may be seen.
    deal = models.ForeignKey(Deal, models.SET_NULL, null=True, related_name="+")
    played_at = models.DateTimeField(default=timezone.now, db_index=True)
    host_seen_at = models.DateTimeField(default=timezone.now)
    league = models.ForeignKey(League, models.SET_NULL, null=True, related_name="+")
    # The league's invitation as it was made, so that renewing it also closes this way in.
    league_invite = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return self.code

    @property
    def path(self) -> str:
        return f"rooms/{self.code}/"

    @property
    def url(self) -> str:
        return reverse("today") + self.path

    @property
    def is_closed(self) -> bool:
        return timezone.now() >= self.played_at + CLOSES_AFTER


class Seat(models.Model):
    """A player's place in a room. It stays when they go, to keep their wins or keep them out."""

    class Status(models.TextChoices):
        PRESENT = "present"
        LEFT = "left"
        REMOVED = "removed"

    room = models.ForeignKey(Room, models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="seats")
    status = models.CharField(max_length=10, choices=Status, default=Status.PRESENT)
    joined_at = models.DateTimeField(default=timezone.now)
    is_host = models.BooleanField(default=False)
    is_founder = models.BooleanField(default=False, help_text="Is the host whenever they are here.")
    is_playing = models.BooleanField(default=False, help_text="Is in the latest deal.")
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")
    games_won = models.ManyToManyField(Game, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "player"], name="one_seat")]


class SpareDeal(models.Model):
    """A deal that is picked ahead, for whichever room needs one next."""

    rules = models.CharField(max_length=10)
    fields = models.JSONField(null=True, help_text="Those of a `Deal`. Null until it is picked.")

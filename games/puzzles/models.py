from functools import cached_property

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.engine import RULE_SETS, Position, before_round, replay
from games.models import Game
from games.puzzles.rating import Rating


class PuzzlePlayer(models.Model):
    """Someone who has tried a puzzle. The rating is derived from their attempts."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    value = models.FloatField(default=Rating().value)
    deviation = models.FloatField(default=Rating().deviation)
    attempts = models.PositiveIntegerField(default=0, help_text="Only those that were rated.")
    last_attempt_at = models.DateTimeField(default=timezone.now)
    search_at = models.DateTimeField(
        null=True, help_text="When the worker next looks for mistakes in the player's games."
    )
    searched_through = models.DateTimeField(
        null=True, help_text="When the last game that the worker looked at was finished."
    )

    class Meta:
        indexes = [
            models.Index(
                fields=["search_at"], condition=Q(search_at__isnull=False), name="searches_owed"
            )
        ]

    @property
    def rating(self) -> Rating:
        return Rating(self.value, self.deviation, self.attempts)


class OwnMistake(models.Model):
    """A round that a player got wrong in a game, and that comes back to them as a puzzle."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    round = models.PositiveSmallIntegerField()
    table = models.CharField(max_length=160, help_text="The piles at the start of the round.")
    theme = models.CharField(max_length=10, blank=True)
    mistake = models.JSONField(help_text="As a review gives it.")
    due_at = models.DateTimeField(null=True, help_text="Null once it is solved.")
    misses = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            # A retry often repeats a mistake, and one puzzle is enough for both.
            models.UniqueConstraint(fields=["player", "table"], name="one_puzzle_a_position")
        ]
        indexes = [models.Index(fields=["player", "due_at"], name="mistakes_due")]

    def __str__(self) -> str:
        return f"m{self.pk}"

    @cached_property
    def start(self) -> Position:
        return start_of_round(self.game, self.round)


class Attempt(models.Model):
    """A try at one of the bank's puzzles, which has a `number`, or at an own mistake."""

    key = models.UUIDField(unique=True, help_text="Made by the client, so a repeat stores nothing.")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    number = models.PositiveIntegerField(null=True)
    own_mistake = models.ForeignKey(OwnMistake, models.CASCADE, null=True, related_name="+")
    moves = models.TextField(blank=True)
    looked = models.BooleanField(help_text="The player asked for the answer.")
    solved = models.BooleanField()
    rated = models.BooleanField(help_text="It is the player's first attempt at this number.")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "number"], condition=Q(rated=True), name="one_rated_attempt"
            ),
            models.CheckConstraint(
                condition=Q(number=None) ^ Q(own_mistake=None), name="banked_or_own"
            ),
        ]
        indexes = [models.Index(fields=["player", "id"], name="attempts_of_player")]

    def __str__(self) -> str:
        return str(self.key)

    @property
    def puzzle(self) -> str:
        """The puzzle's id in the API."""
        return f"m{self.own_mistake_id}" if self.number is None else str(self.number)


def start_of_round(game: Game, round: int) -> Position:
    """Return the position at the start of a round, with the stock sorted to hide its order."""
    start = replay(game.deck, before_round(game.log, round), RULE_SETS[game.rules]).position
    return start._replace(stock=tuple(sorted(start.stock)))

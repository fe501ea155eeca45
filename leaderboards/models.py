import secrets
from collections.abc import Sequence
from datetime import date
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.db import models

from leaderboards.measures import Standing
from leaderboards.scorecards import Scorecard


class Entry(models.Model):
    """A listed player's standing on a board. It is derived from their games."""

    STANDING_COLUMNS = ("minus_score", *Standing._fields[1:])

    board = models.CharField(max_length=20)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    # The score is negated, so that the whole order ascends and one comparison finds any page.
    minus_score = models.IntegerField()
    reached_at = models.DateTimeField()
    days = models.IntegerField()
    wins = models.IntegerField()
    game_id = models.UUIDField(null=True)
    bonus = models.IntegerField(db_default=0, default=0, help_text="Part of the score.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "board"], name="one_entry")]
        indexes = [
            models.Index(
                fields=["board", "minus_score", "reached_at", "player"], name="board_order"
            )
        ]

    @classmethod
    def of(cls, player_id: int, board: str, standing: Standing) -> "Entry":
        fields = standing._asdict()
        return cls(player_id=player_id, board=board, minus_score=-fields.pop("score"), **fields)

    @staticmethod
    def standing_of(columns: Sequence[Any]) -> Standing:
        """Read the values of `STANDING_COLUMNS`, which are far quicker to fetch than models."""
        return Standing(-columns[0], *columns[1:])


class PlayerScorecard(models.Model):
    """The stored `Scorecard` of anyone who has played, listed or not. It is derived from games."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    cleared_from = models.DateField()
    cleared = models.TextField()
    skill_from = models.DateField(default=date.min)
    skill = models.TextField(default="")
    accuracy = models.TextField(default="", help_text="It has the same days as `skill`.")
    bonus = models.TextField(db_default="", default="", help_text="It begins on `cleared_from`.")

    COLUMNS = ("cleared_from", "cleared", "bonus", "skill_from", "skill", "accuracy")

    @classmethod
    def of(cls, player_id: int, card: Scorecard) -> "PlayerScorecard":
        bonus = card.bonus.written_from(card.cleared.first_day)
        values = (*card.cleared, bonus, *card.skill, card.accuracy.marks)
        return cls(player_id=player_id, **dict(zip(cls.COLUMNS, values, strict=True)))


class Tally(models.Model):
    """How many of a board's entries have a score, or one in a band. It is derived from entries."""

    # A row with this `band` counts the whole band named by `bucket`. Other rows count one score.
    OF_BANDS = -1
    # Each count is split over this many rows, so that equal scores do not queue behind one.
    SHARDS = 8

    board = models.CharField(max_length=20)
    band = models.IntegerField()
    bucket = models.IntegerField()
    shard = models.SmallIntegerField()
    players = models.IntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["board", "band", "bucket", "shard"], name="one_tally")
        ]


def new_invite_code() -> str:
    return secrets.token_urlsafe(16)


class League(models.Model):
    """A private group. Its owner is the member marked as such, or else the longest-standing one."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.CharField(max_length=50)
    invite_code = models.CharField(max_length=32, unique=True, default=new_invite_code)
    # While it is set, whoever has it can read the league's boards.
    board_code = models.CharField(max_length=32, unique=True, null=True, blank=True)

    def __str__(self) -> str:
        return self.name


class Membership(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    is_owner = models.BooleanField(default=False, help_text="The league was handed to them.")
    owner_since = models.DateTimeField(null=True, help_text="When the league passed to them.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "player"], name="one_membership")]

from functools import cached_property, lru_cache
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.accuracy import accuracy, is_flawless
from games.engine import (
    RULE_SETS,
    WINNING_SCORE,
    Deck,
    Log,
    Position,
    Status,
    cards_dealt,
    deck_of_number,
    read_log,
    replay,
)
from games.marks import Marks
from games.models.deal import Deal, rule_choices

# The largest whole number that JavaScript holds exactly.
LAST_NUMBER = 2**53 - 1

_read_stored_log = lru_cache(maxsize=64)(read_log)
_deck_of_number = lru_cache(maxsize=1024)(deck_of_number)


class Kind(models.TextChoices):
    FIRST = "first", _("First try")
    RETRY = "retry", _("Retry")
    PRACTICE = "practice", _("Practice")


class Game(models.Model):
    """A player's log on a daily or a numbered deal. `status` and `cleared` cache its replay.

    A game is over once it has `finished_at`, whatever its status: a player with no move left may
    still want to undo.
    """

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="games", db_index=False
    )
    deal = models.ForeignKey(Deal, models.PROTECT, null=True, related_name="games", db_index=False)
    number = models.BigIntegerField(null=True)
    rules = models.CharField(max_length=10, choices=rule_choices)
    kind = models.CharField(max_length=10, choices=Kind)
    moves = models.TextField(blank=True)
    revision = models.PositiveIntegerField(
        db_default=0, default=0, help_text="How many times the stored log has changed."
    )
    status = models.CharField(max_length=10, default=Status.PLAYING.value)
    cleared = models.PositiveSmallIntegerField(default=0)
    # Holds a log with an illegal move, if the deal before that move ended the game. A client that
    # sends the log again must be told of the same move, and not that the game is over.
    refused_log = models.TextField(blank=True)
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)
    voided = models.BooleanField(default=False)
    first_round = models.PositiveSmallIntegerField(
        db_default=0, default=0, help_text="The rounds before it were taken from another game."
    )
    skill = models.FloatField(null=True, help_text="In cards, against the reference player.")
    skill_version = models.PositiveSmallIntegerField(null=True, help_text="Of the reference.")
    skill_losses = models.JSONField(null=True, help_text="Cards given away, by kind of mistake.")
    choices = models.JSONField(
        null=True, help_text="For each choice that mattered: its round, and whether it was best."
    )
    close_call = models.PositiveSmallIntegerField(
        null=True, help_text="The round that lost the win, if it was no mistake."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "deal"], condition=Q(kind="first"), name="one_first_try"
            ),
            # Settling also uses this index, to find a day's unfinished games.
            models.UniqueConstraint(
                fields=["deal", "player"], condition=Q(finished_at=None), name="one_unfinished_game"
            ),
            models.CheckConstraint(
                condition=Q(deal=None) ^ Q(number=None), name="daily_or_numbered"
            ),
        ]
        indexes = [
            models.Index(fields=["player", "deal", "number"], name="games_of_player"),
            models.Index(fields=["deal", "id"], name="games_of_deal"),
            models.Index(fields=["player", "started_at"], name="latest_games_of_player"),
            models.Index(fields=["started_at"], name="latest_games"),
            models.Index(
                fields=["kind", "finished_at"],
                condition=Q(skill=None, finished_at__isnull=False),
                name="skill_owed",
            ),
            models.Index(fields=["skill_version", "finished_at"], name="skill_versions"),
        ]

    def __str__(self) -> str:
        return str(self.id)

    @property
    def deck(self) -> Deck:
        return self.deal.cards if self.deal else _deck_of_number(self.number)

    @property
    def log(self) -> Log:
        return _read_stored_log(self.moves)

    @cached_property
    def position(self) -> Position:
        return replay(self.deck, self.log, RULE_SETS[self.rules]).position

    @property
    def dealt(self) -> Deck:
        """The cards that this game has shown, in order."""
        return cards_dealt(self.deck, self.log)

    @property
    def accuracy(self) -> float | None:
        return accuracy(self.skill)

    @property
    def marks(self) -> Marks:
        return Marks(self.choices or (), self.close_call)

    @property
    def best_moves(self) -> int:
        return self.marks.best_moves

    @property
    def is_flawless(self) -> bool:
        """Whether a whole game had only best moves, and won if its deal was picked to be won."""
        missed_a_win = self.cleared < WINNING_SCORE if self.deal_id else self.close_call is not None
        return not self.first_round and not missed_a_win and is_flawless(self.choices, self.skill)

    @property
    def is_over(self) -> bool:
        return self.finished_at is not None

    @property
    def timed_out(self) -> bool:
        """Whether its deal's deadline ended the game."""
        return self.deal is not None and self.counts and self.finished_at == self.deal.settles_at

    @property
    def counts(self) -> bool:
        """Whether the game is ranked: a first try or a retry."""
        return self.kind != Kind.PRACTICE

    @property
    def can_affect_a_ranking(self) -> bool:
        """Whether a game that counts may still be played on these cards."""
        return self.deal is not None and not self.deal.is_settled

    @property
    def may_be_played_on(self) -> bool:
        """Whether practice may start from one of its rounds. A room's deal is played only once."""
        if self.deal and self.deal.is_in_room:
            return False
        is_open = self.deal is not None and self.deal.is_open
        return not is_open and not (self.counts and self.can_affect_a_ranking)

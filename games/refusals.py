"""Refusals of a request, and the engine's errors in the reader's language."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from games.card_names import card_label
from games.engine import Card, EngineError, RefusedMove

if TYPE_CHECKING:
    from games.models import Game

_STATUS = {
    "unreadable_move": 400,
    "illegal_move": 400,
    "forbidden": 403,
    "removed": 403,
    "room_full": 409,
    "analysis_failed": 409,
    "log_conflict": 409,
    "round_conflict": 409,
    "game_in_progress": 409,
    "game_over": 409,
    "room_closed": 410,
    "too_large": 413,
    "throttled": 429,
}


def translated(error: EngineError) -> str:
    """Return an engine error's sentence in the reader's language, with that language's cards."""
    if error.wording is None:
        return str(error)
    message, values = error.wording
    return _(message) % {name: _localised(value) for name, value in values.items()}


def _localised(value: Card | int | str) -> str:
    if isinstance(value, Card):
        return card_label(value)
    if isinstance(value, int):
        return number_format(value, force_grouping=True)
    return value


@dataclass(eq=False)
class Refusal(Exception):
    """A service's refusal of a request, with the API's error `code` and a sentence for people."""

    code: str
    detail: str
    game: "Game | None" = None
    move_number: int | None = None
    retry_after: int | None = None

    @classmethod
    def of_log(cls, error: EngineError, game: "Game | None" = None) -> "Refusal":
        """The refusal of a log that the engine did not accept."""
        if isinstance(error, RefusedMove):
            return cls(error.code, translated(error), game, error.move_number)
        return cls("too_large", translated(error))

    @property
    def sentence(self) -> str:
        """The detail with the move's number in front, as a page shows it."""
        if self.move_number is None:
            return self.detail
        values = {"number": self.move_number, "reason": self.detail}
        return _("Move %(number)s: %(reason)s") % values

    @property
    def status(self) -> int:
        return _STATUS[self.code]

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from games.engine import EngineError, RefusedMove

if TYPE_CHECKING:
    from games.models import Game

_STATUS = {
    "unreadable_move": 400,
    "illegal_move": 400,
    "forbidden": 403,
    "log_conflict": 409,
    "game_in_progress": 409,
    "game_over": 409,
    "too_large": 413,
    "throttled": 429,
}


@dataclass(eq=False)
class Refusal(Exception):
    """What a service will not do, as the API's `code` and a sentence for the player."""

    code: str
    detail: str
    game: "Game | None" = None
    move_number: int | None = None
    retry_after: int | None = None

    @classmethod
    def of_log(cls, error: EngineError, game: "Game | None" = None) -> "Refusal":
        if isinstance(error, RefusedMove):
            return cls(error.code, str(error), game, error.move_number)
        return cls("too_large", str(error))

    @property
    def sentence(self) -> str:
        """For a page, which has no other place for the move's number."""
        if self.move_number is None:
            return self.detail
        return _("Move %(number)s: ") % {"number": self.move_number} + self.detail

    @property
    def status(self) -> int:
        return _STATUS[self.code]

from typing import Self

from games.engine.cards import Card

Value = Card | int | str


def gettext_noop(message: str) -> str:
    """Mark a message for the site's catalogues. The engine itself only speaks English."""
    return message


class EngineError(ValueError):
    """Input that the engine refuses. The message is one sentence, fit to show to a player."""

    # The message before its placeholders were filled, and their values, for translating it.
    wording: tuple[str, dict[str, Value]] | None = None

    @classmethod
    def worded(cls, message: str, **values: Value) -> Self:
        """Make an error from a marked message and the values of its placeholders."""
        error = cls(message % {name: _in_english(value) for name, value in values.items()})
        error.wording = (message, values)
        return error


def _in_english(value: Value) -> str:
    if isinstance(value, Card):
        return value.label
    return f"{value:,}" if isinstance(value, int) else value


class UnreadableDeck(EngineError):
    """The input is not the 52 cards of a pack."""


class LogTooLong(EngineError):
    """A log has more than `MAX_MOVES` moves."""


class RefusedMove(EngineError):
    """A move was refused. `move_number` counts from 1, and is None if it was not part of a log."""

    code: str

    def __init__(self, reason: str, move_number: int | None = None) -> None:
        super().__init__(reason)
        self.move_number = move_number


class UnreadableMove(RefusedMove):
    code = "unreadable_move"


class IllegalMove(RefusedMove):
    code = "illegal_move"

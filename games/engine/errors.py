class EngineError(ValueError):
    """Input that the engine refuses. The message is one sentence, fit to show to a player."""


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

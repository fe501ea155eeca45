class EngineError(ValueError):
    """Input that the engine refuses. The message is one sentence, fit to show to a player."""


class UnreadableDeck(EngineError):
    pass


class LogTooLong(EngineError):
    pass


class RefusedMove(EngineError):
    """`move_number` counts from 1, and is None for a move that is not part of a log."""

    code: str

    def __init__(self, reason: str, move_number: int | None = None) -> None:
        super().__init__(reason)
        self.move_number = move_number


class UnreadableMove(RefusedMove):
    code = "unreadable_move"


class IllegalMove(RefusedMove):
    code = "illegal_move"

"""The rules of Aces Up, by which every log is judged. It uses only the standard library.

>>> position = Position.opening(deck_of_seed("example"), STANDARD)
>>> [str(move) for move in position.legal_moves()]
['x4', 'd']
>>> position.play(Move.discard(3)).cleared
1
"""

from games.engine.cards import PACK, Card, Deck
from games.engine.errors import (
    EngineError,
    IllegalMove,
    LogTooLong,
    RefusedMove,
    UnreadableDeck,
    UnreadableMove,
)
from games.engine.moves import (
    DEAL,
    LAST_ROUND,
    PILES,
    Log,
    Move,
    before_round,
    cards_dealt,
    rounds_of,
    through_last_deal,
)
from games.engine.notation import MAX_MOVES, read_deck, read_log, tokens, write
from games.engine.position import WINNING_SCORE, Position, Status
from games.engine.replay import Replay, replay
from games.engine.rules import CLASSIC, RULE_SETS, STANDARD, STRICT, Rules
from games.engine.shuffle import commitment_of, deck_of_number, deck_of_seed

__all__ = [
    "CLASSIC",
    "DEAL",
    "LAST_ROUND",
    "MAX_MOVES",
    "PACK",
    "PILES",
    "RULE_SETS",
    "STANDARD",
    "STRICT",
    "WINNING_SCORE",
    "Card",
    "Deck",
    "EngineError",
    "IllegalMove",
    "Log",
    "LogTooLong",
    "Move",
    "Position",
    "RefusedMove",
    "Replay",
    "Rules",
    "Status",
    "UnreadableDeck",
    "UnreadableMove",
    "before_round",
    "cards_dealt",
    "commitment_of",
    "deck_of_number",
    "deck_of_seed",
    "read_deck",
    "read_log",
    "replay",
    "rounds_of",
    "through_last_deal",
    "tokens",
    "write",
]

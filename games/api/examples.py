"""Examples for the OpenAPI schema, played by the engine on the deck of the seed `example`."""

from common.api import request_example, response_example
from games.api.serializers import PositionSerializer
from games.engine import STANDARD, commitment_of, deck_of_seed, read_log, replay, tokens, write

_DECK = deck_of_seed("example")
_MOVES = ["x4", "d"]
_POSITION = dict(PositionSerializer(replay(_DECK, read_log(_MOVES), STANDARD).position).data)

# A reader may send these for their ranked game, where a draw could not be taken back.
START = request_example("No moves yet", {"moves": []})
LOG = request_example("A discard", {"moves": _MOVES[:1]})
CHECK = request_example("A discard and a deal", {"deck": write(_DECK), "moves": "x4 d"})
POSITION = response_example("After one deal", _POSITION)
GAME = response_example(
    "After one deal",
    {
        "id": "0b6f3c0e-6f0a-4c57-9a53-1d2f6a1f8c11",
        "date": "2026-12-25",
        "bonus": None,
        "season": None,
        "room": None,
        "number": None,
        "player": "ada",
        "rules": "standard",
        "kind": "first",
        **_POSITION,
        "moves": _MOVES,
        "revision": 1,
        "dealt": tokens(_DECK[:8]),
        "rank": None,
        "voided": False,
        "timed_out": False,
        "skill": None,
        "accuracy": None,
        "choices": None,
        "close_call": None,
        "skill_failed": False,
    },
)
OPEN_DEAL = response_example(
    "An open deal",
    {
        "date": "2026-12-25",
        "rules": "standard",
        "difficulty": "medium",
        "par": 44,
        "needs_no_luck": True,
        "opens_at": "2026-12-25T00:00:00Z",
        "closes_at": "2026-12-26T00:00:00Z",
        "settles_at": "2026-12-26T00:30:00Z",
        "commitment": commitment_of("example"),
        "opening": tokens(_DECK[:4]),
        "deck": None,
        "seed": None,
        "solution": None,
    },
)

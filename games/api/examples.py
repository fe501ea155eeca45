"""Examples for the OpenAPI schema. The answers are real ones, on the deck of the seed `example`."""

from datetime import date
from uuid import UUID
from zoneinfo import ZoneInfo

from common.api import request_example, response_example
from common.players.models import Player
from games.api.serializers import DealSerializer, GameSerializer, PositionSerializer
from games.days import times_of
from games.engine import deck_of_seed, write
from games.models import Deal, Game, Kind

_DECK = write(deck_of_seed("example"))
_ID = UUID("0b6f3c0e-6f0a-4c57-9a53-1d2f6a1f8c11")
# The day is far off, so that the deal's secrets are still kept.
_DAY = date(2099, 12, 25)
_PICKED = {"seed": "example", "difficulty": "medium", "par": 44, "needs_no_luck": True}
_TIMES = times_of(_DAY, ZoneInfo("UTC"))._asdict()
_DEAL = Deal(date=_DAY, rules="standard", deck=_DECK, **_PICKED, **_TIMES)
_ADA = Player(username="ada")
_GAME = Game(id=_ID, player=_ADA, deal=_DEAL, rules="standard", kind=Kind.FIRST, moves="x4 d")

# A reader may send these for their ranked game, where a draw could not be taken back.
START = request_example("No moves yet", {"moves": []})
LOG = request_example("A discard", {"moves": ["x4"]})
CHECK = request_example("A discard and a deal", {"deck": _DECK, "moves": "x4 d"})
POSITION = response_example("After one deal", dict(PositionSerializer(_GAME.position).data))
GAME = response_example("After one deal", dict(GameSerializer(_GAME).data))
OPEN_DEAL = response_example(
    "An open deal", dict(DealSerializer(_DEAL, context={"viewer": None}).data)
)

from games.models.analysis import Claim, Hint, PositionNote, Review, RoundChoice
from games.models.deal import Deal, Series
from games.models.game import LAST_NUMBER, Game, Kind

__all__ = [
    "LAST_NUMBER",
    "Claim",
    "Deal",
    "Game",
    "Hint",
    "Kind",
    "PositionNote",
    "Review",
    "RoundChoice",
    "Series",
]

from games.models.analysis import Hint, PositionNote, Review, RoundChoice
from games.models.deal import Deal, DealOrder, Series, SeriesKind
from games.models.game import LAST_NUMBER, Game, Kind

__all__ = [
    "LAST_NUMBER",
    "Deal",
    "DealOrder",
    "Game",
    "Hint",
    "Kind",
    "PositionNote",
    "Review",
    "RoundChoice",
    "Series",
    "SeriesKind",
]

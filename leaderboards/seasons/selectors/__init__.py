"""Reading seasons. The names exported here are for the pages of other apps."""

from leaderboards.seasons.selectors.export import exported_seasons
from leaderboards.seasons.selectors.playing import season_places, seasons_to_play

__all__ = ["exported_seasons", "season_places", "seasons_to_play"]

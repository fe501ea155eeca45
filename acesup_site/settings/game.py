"""The game itself: its deals, its day and the apps that make it up."""

from acesup_site.settings import environment as env
from games.engine import RULE_SETS

ACESUP_DATA_DIR = env.data_dir("ACESUP_DATA_DIR")
ACESUP_DEAL_SECRET = env.secret("ACESUP_DEAL_SECRET", ACESUP_DATA_DIR)
ACESUP_RULES = env.choice("ACESUP_RULES", RULE_SETS, "standard")
ACESUP_SCOREKEEPER = "leaderboards.scorekeeper"

GAME_APPS = ["leaderboards", "games"]

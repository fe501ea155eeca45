"""The game itself: its deals, its day and the apps that make it up."""

from acesup_site.settings import environment as env
from games.days import read_zone
from games.engine import RULE_SETS

ACESUP_DATA_DIR = env.data_dir("ACESUP_DATA_DIR")
ACESUP_DEAL_SECRET = env.secret("ACESUP_DEAL_SECRET", ACESUP_DATA_DIR)
ACESUP_RULES = env.choice("ACESUP_RULES", RULE_SETS, "standard")
ACESUP_TIME_ZONE = "UTC"
if _zone := env.text("ACESUP_TIME_ZONE"):
    try:
        ACESUP_TIME_ZONE = read_zone(_zone).key
    except ValueError:
        env.refuse("ACESUP_TIME_ZONE", f"must be an IANA zone such as Europe/Paris, not {_zone!r}")
ACESUP_SCOREKEEPER = "leaderboards.scorekeeper"

GAME_APPS = ["leaderboards", "games"]

"""The game itself: its deals, its day and the apps that make it up."""

import os
import re
from pathlib import Path

import games
from common import environment as env
from games.days import read_zone
from games.engine import RULE_SETS

ACESUP_DATA_DIR = env.data_dir("ACESUP_DATA_DIR")
if not os.access(Path(games.__file__).parent, os.W_OK):
    # Numba would try the home folder next, and a service's user often has none.
    os.environ.setdefault("NUMBA_CACHE_DIR", str(ACESUP_DATA_DIR / "numba"))
ACESUP_DEAL_SECRET = env.secret("ACESUP_DEAL_SECRET", ACESUP_DATA_DIR)
ACESUP_RULES = env.choice("ACESUP_RULES", RULE_SETS, "standard")
ACESUP_TIME_ZONE = "UTC"
if _zone := env.text("ACESUP_TIME_ZONE"):
    try:
        ACESUP_TIME_ZONE = read_zone(_zone).key
    except ValueError:
        env.refuse("ACESUP_TIME_ZONE", f"must be an IANA zone such as Europe/Paris, not {_zone!r}")
ACESUP_SCOREKEEPER = "leaderboards.scorekeeper"

# These are origins. A host that the operator adds is HTTPS unless it says otherwise.
ACESUP_WEBHOOK_HOSTS = ["https://hooks.slack.com"] + [
    f"https://{build}{host}"
    for host in ("discord.com", "discordapp.com")
    for build in ("", "ptb.", "canary.")
]
for _host in env.items("ACESUP_WEBHOOK_HOSTS"):
    _origin = (_host if "://" in _host else f"https://{_host}").lower().removesuffix("/")
    if not re.fullmatch(r"https?://[a-z0-9.-]+(:\d{1,5})?", _origin):
        env.refuse("ACESUP_WEBHOOK_HOSTS", "takes hosts such as chat.example.org, with no path")
    ACESUP_WEBHOOK_HOSTS.append(_origin)

GAME_APPS = ["games.arena", "leaderboards.awards", "leaderboards.seasons", "leaderboards", "games"]

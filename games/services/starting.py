from games.services.games import *  # noqa: F403

from games.services.logs import *  # noqa: F403

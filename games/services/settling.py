from games.services.deadlines import *  # noqa: F403

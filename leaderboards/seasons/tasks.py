from leaderboards.seasons.services import deals, finishing, posts  # noqa: F401 - they declare jobs

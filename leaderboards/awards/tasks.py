from leaderboards.awards import services  # noqa: F401 - it declares jobs

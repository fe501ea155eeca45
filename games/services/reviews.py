from games.analysis.reviews import request_review  # noqa: F401

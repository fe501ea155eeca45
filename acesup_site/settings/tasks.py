"""Settings of Celery.

What is owed is in the database, so a lost message only delays it a little.
"""

from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote

from acesup_site.settings import core
from acesup_site.settings.database import check_sqlite
from common import environment as env

if _redis_url := env.url("REDIS_URL", ("redis", "rediss")):
    if _redis_url.lower().startswith("rediss:") and "ssl_cert_reqs=" not in _redis_url:
        # Left to itself, kombu accepts any certificate.
        _redis_url += f"{'&' if '?' in _redis_url else '?'}ssl_cert_reqs=required"
    CELERY_BROKER_URL = _redis_url
    CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_timeout": 5, "socket_connect_timeout": 5}
    # For web requests, which must not wait long on a silent broker.
    ACESUP_WEB_BROKER_OPTIONS = {
        "socket_timeout": 0.5,
        "socket_connect_timeout": 0.5,
        "max_retries": 0,
    }
else:
    check_sqlite("REDIS_URL", "must name a Redis server")
    env.protect_sqlite(_queue := core.ACESUP_DATA_DIR / "queue.sqlite3")
    CELERY_BROKER_URL = f"sqlite:///{quote(str(_queue))}"
    CELERY_BROKER_TRANSPORT = "acesup_site.operations.broker:Transport"
    ACESUP_WEB_BROKER_OPTIONS = {"max_retries": 0}

CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_REDIRECT_STDOUTS = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1

# Each queue has a worker of its own, so no number of reviews can hold up a deal.
ACESUP_QUEUES = ("daily", "analysis")
CELERY_TASK_DEFAULT_QUEUE = "daily"
CELERY_TASK_QUEUES: dict[str, Any] = {name: {"routing_key": name} for name in ACESUP_QUEUES}
CELERY_TASK_ROUTES = {
    "games.tasks.analyse": {"queue": "analysis"},
    "acesup_site.staff.dashboard.tasks.count_days": {"queue": "analysis"},
    "games.tasks.count_choices": {"queue": "analysis"},
}
# What the analysis worker does, the most urgent first. See games/analysis/jobs.py.
ACESUP_ANALYSIS_JOBS = [
    "games.analysis.hints.compute_hints",
    "games.analysis.reviews.compute_review",
    "games.analysis.skill.measure_games",
    "games.analysis.skill.simulate_deals",
    "games.arena.scoring.score_runs",
    "games.puzzles.jobs.find_own_mistakes",
    "games.analysis.skill.measure_games_again",
]
# How long a job works before the worker turns to its other tasks.
ACESUP_SECONDS_A_TURN = 1
# The worker looks for work this often, so that the request which ends a game need not wake it.
ACESUP_ANALYSIS_SECONDS = 2


def _every(seconds: int, task: str, *args: str, **options: str) -> dict[str, Any]:
    return {
        "task": task,
        "args": args,
        "schedule": seconds,
        "options": {"expires": 4 * seconds, **options},
        # Long ago, so that everything runs once at the start and catches up.
        "last_run_at": datetime(2000, 1, 1, tzinfo=UTC),
    }


CELERY_BEAT_SCHEDULER = "acesup_site.operations.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {
    **{
        f"heartbeat of {name}": _every(
            20, "acesup_site.operations.tasks.heartbeat", name, queue=name
        )
        for name in ACESUP_QUEUES
    },
    "settle days": _every(60, "games.tasks.settle_days"),
    "make deals": _every(60, "games.tasks.make_deals"),
    "analyse": _every(ACESUP_ANALYSIS_SECONDS, "games.tasks.analyse"),
    "make sealed deals": _every(300, "leaderboards.seasons.tasks.make_sealed_deals"),
    "settle seasons": _every(60, "leaderboards.seasons.tasks.settle_seasons"),
    "send posts": _every(20, "leaderboards.seasons.tasks.send_posts"),
    "tidy the arena": _every(300, "games.arena.tasks.tidy_arena"),
    "count days": _every(60, "acesup_site.staff.dashboard.tasks.count_days"),
    "count choices": _every(60, "games.tasks.count_choices"),
    "purge analysis": _every(3600, "games.tasks.purge_analysis"),
    "purge claims": _every(3600, "common.jobs.tasks.purge_claims"),
    "send reset mails": _every(30, "acesup_site.accounts.tasks.send_reset_mails"),
    "send reminders": _every(20, "acesup_site.reminders.tasks.send_reminders"),
    "purge guests": _every(600, "acesup_site.accounts.tasks.purge_guests"),
    "purge rate windows": _every(3600, "acesup_site.web.limits.tasks.purge_windows"),
}

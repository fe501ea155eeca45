"""Settings of Celery. Tasks and jobs declare their own schedules: see `common/jobs/`."""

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
CELERY_BEAT_SCHEDULER = "acesup_site.operations.beat:Scheduler"
# How long a batch of a job may take before the worker runs its other tasks.
ACESUP_BATCH_SECONDS = 1

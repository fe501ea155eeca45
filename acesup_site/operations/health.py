"""Checks on the parts of the site, for `/readyz` and `/metrics`."""

import shutil
from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from celery import current_app
from django.conf import settings
from django.db import Error as DatabaseError
from django.utils import timezone
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from acesup_site.accounts.reset_mail import send_mails
from acesup_site.operations.models import Heartbeat
from acesup_site.reminders.selectors import failing_reminders
from common import agreement
from common.database import reconnect_if_read_only, write_fault
from common.jobs.selectors import failing_jobs
from games.selectors.analysis import oldest_unmeasured_age, pending_reviews
from games.selectors.deals import deals_ready

_CLOCKS_MAY_DIFFER = timedelta(seconds=30)
_LONGEST_SILENCE = 180
_LONGEST_WAIT_FOR_MARKS = 60
_LEAST_FREE_BYTES = 2**20


def broker_answers() -> bool:
    options = settings.ACESUP_WEB_BROKER_OPTIONS
    try:
        with current_app.connection_for_write(transport_options=options) as connection:
            channel: Any = connection.default_channel
            channel.queue_declare(settings.CELERY_TASK_DEFAULT_QUEUE)
    except Exception:  # Each transport has errors of its own.
        return False
    return True


def is_disk_full() -> bool:
    """Tell whether the disk that holds the data folder has next to no room left."""
    return shutil.disk_usage(settings.ACESUP_DATA_DIR).free < _LEAST_FREE_BYTES


def heartbeat_ages() -> dict[str, int | None]:
    """Return the seconds since each queue's worker was heard from.

    An age is None if the worker was never heard from, or not since the clock was set back.
    """
    now = timezone.now()
    heard = Heartbeat.objects.filter(at__lte=now + _CLOCKS_MAY_DIFFER)
    ages = {beat.queue: max(0, int((now - beat.at).total_seconds())) for beat in heard}
    return {queue: ages.get(queue) for queue in settings.ACESUP_QUEUES}


def _failing_work() -> dict[str, int]:
    """Return how many items of each job are failing."""
    counts = Counter(failing_jobs())
    # A push service answers after the job is done with a reminder, so the job knows of no failure.
    return dict(counts + Counter(reminders=failing_reminders()))


def report() -> dict[str, Any]:
    """Report on each part of the site, or on those that can be checked if the database is down."""
    status: dict[str, Any] = {"broker": broker_answers(), "disk_full": is_disk_full()}
    try:
        status["disagrees_on"] = list(agreement.disagreements())
        # Only a write shows whether the database takes any.
        Heartbeat.objects.update_or_create(queue="web", defaults={"at": timezone.now()})
        failing = _failing_work()
        return status | {
            "database": True,
            "heartbeat_age": heartbeat_ages(),
            "deals_ready": deals_ready(),
            "unmeasured_age": int(oldest_unmeasured_age() or 0),
            "mails_failing": failing.get(send_mails.name, 0),
            "jobs_failing": failing,
        }
    except DatabaseError as error:
        reconnect_if_read_only(fault := write_fault(error))
        status["disk_full"] |= fault == "disk_full"
        return status | {"database": False, "read_only": fault == "read_only"}


def checks(status: dict[str, Any]) -> dict[str, str]:
    """For each part in a report, what is wrong with it. The text is empty if nothing is."""
    problems = {
        "Database": "" if status["database"] else "Takes no writes",
        "Disk": "Full" if status["disk_full"] else "",
        "Task queue": "" if status["broker"] else "Not answering",
    }
    if not status["database"]:
        return problems
    ages = status["heartbeat_age"].items()
    silent = [queue for queue, age in ages if age is None or age >= _LONGEST_SILENCE]
    waited = status["unmeasured_age"]
    return problems | {
        "Set-up": ", ".join(f"Wrong {name}" for name in status["disagrees_on"]),
        "Workers": f"Silent: {', '.join(silent)}" if silent else "",
        "Coming deals": "" if status["deals_ready"] > 1 else "Tomorrow’s is missing",
        "Marks": f"{waited} s behind" if waited > _LONGEST_WAIT_FOR_MARKS else "",
        "Mail": f"{status['mails_failing']} not sent" if status["mails_failing"] else "",
        "Jobs": ", ".join(
            f"{job}: {items} failing" for job, items in status["jobs_failing"].items()
        ),
    }


class HealthCollector(Collector):
    """Gives the figures of `/readyz` to Prometheus."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        yield GaugeMetricFamily("acesup_deals_ready", "Days with no deal missing.", deals_ready())
        reviews, waited = pending_reviews().count(), oldest_unmeasured_age() or 0
        yield GaugeMetricFamily("acesup_reviews_owed", "Reviews waiting.", reviews)
        yield GaugeMetricFamily("acesup_unmeasured_age_seconds", "Longest wait for marks.", waited)
        by_job = _failing_work()
        mails = by_job.get(send_mails.name, 0)
        yield GaugeMetricFamily("acesup_mails_failing", "Mails to try again.", mails)
        yield GaugeMetricFamily("acesup_disk_full", "1 if the data disk is full.", is_disk_full())
        failing = GaugeMetricFamily("acesup_jobs_failing", "Items that failed.", labels=["job"])
        for job, items in by_job.items():
            failing.add_metric([job], items)
        yield failing
        ages = GaugeMetricFamily(
            "acesup_heartbeat_age_seconds", "Since a worker was heard from.", labels=["queue"]
        )
        for queue, age in heartbeat_ages().items():
            ages.add_metric([queue], float("inf") if age is None else age)
        yield ages

"""The addresses that monitors ask: `/healthz`, `/readyz` and `/metrics`."""

from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest

from acesup_site.accounts.reset_mail import failing_mails
from acesup_site.common.database import reconnect_if_read_only, write_fault
from acesup_site.operations import health
from acesup_site.operations.timing import RequestCollector
from acesup_site.work.selectors import failing_jobs
from games.selectors.deals import deals_ready

_LONGEST_SILENCE = 180


@require_safe
def liveness(request: HttpRequest) -> HttpResponse:
    """Report that this process answers, without asking anything of the database."""
    return JsonResponse({"status": "ok"})


@require_safe
def readiness(request: HttpRequest) -> HttpResponse:
    """Report on each part of the site.

    The status is 503 only if the database takes no writes, since play needs no broker or worker.
    """
    report: dict[str, Any] = {"broker": health.broker_answers(), "disk_full": health.is_disk_full()}
    try:
        health.check_writable()
        report |= {
            "database": True,
            "heartbeat_age": health.heartbeat_ages(),
            "deals_ready": deals_ready(),
            "mails_failing": failing_mails(),
            "jobs_failing": failing_jobs(),
        }
    except DatabaseError as error:
        reconnect_if_read_only(fault := write_fault(error))
        report |= {"status": "down", "database": False, "read_only": fault == "read_only"}
        report["disk_full"] |= fault == "disk_full"
        return JsonResponse(report, status=503, headers={"Retry-After": "3"})
    return JsonResponse({"status": "ok" if _is_well(report) else "degraded", **report})


def _is_well(report: dict[str, Any]) -> bool:
    ages = report["heartbeat_age"].values()
    return (
        report["broker"]
        and all(age is not None and age < _LONGEST_SILENCE for age in ages)
        and report["deals_ready"] > 1
        and not (report["disk_full"] or report["mails_failing"] or report["jobs_failing"])
    )


@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    token = settings.ACESUP_METRICS_TOKEN
    offered = request.headers.get("Authorization", "")
    if not token or not constant_time_compare(offered, f"Bearer {token}"):
        raise Http404
    registry = CollectorRegistry()
    registry.register(health.HealthCollector())
    registry.register(RequestCollector())
    return HttpResponse(generate_latest(registry), content_type=CONTENT_TYPE_LATEST)

import os
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, CollectorRegistry, generate_latest

from acesup_site.accounts.reset_mail import failing_mails
from acesup_site.operations import health
from acesup_site.web.errors import let_go_if_read_only
from games.selectors.deals import deals_ready

_LONGEST_SILENCE = 180


@require_safe
def liveness(request: HttpRequest) -> HttpResponse:
    """This process answers. It asks nothing of the database."""
    return JsonResponse({"status": "ok"})


@require_safe
def readiness(request: HttpRequest) -> HttpResponse:
    """503 only without a database to write to: play needs no broker and no worker."""
    report: dict[str, Any] = {"broker": health.broker_answers()}
    try:
        health.check_writable()
        ages, ready, failing = health.heartbeat_ages(), deals_ready(), failing_mails()
    except DatabaseError as error:
        report |= {"status": "down", "database": False, "read_only": let_go_if_read_only(error)}
        return JsonResponse(report, status=503, headers={"Retry-After": "3"})
    workers_live = all(age is not None and age < _LONGEST_SILENCE for age in ages.values())
    status = "ok" if report["broker"] and workers_live and ready > 1 and not failing else "degraded"
    report |= {
        "database": True,
        "heartbeat_age": ages,
        "deals_ready": ready,
        "mails_failing": failing,
    }
    return JsonResponse({"status": status, **report})


@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    token = settings.ACESUP_METRICS_TOKEN
    offered = request.headers.get("Authorization", "")
    if not token or not constant_time_compare(offered, f"Bearer {token}"):
        raise Http404
    registry = CollectorRegistry()
    registry.register(health.HealthCollector())
    if folder := os.environ.get("PROMETHEUS_MULTIPROC_DIR"):
        registry.register(health.RequestCollector(Path(folder)))
    else:
        registry.register(REGISTRY)
    return HttpResponse(generate_latest(registry), content_type=CONTENT_TYPE_LATEST)

"""The addresses that monitors ask: `/healthz`, `/readyz` and `/metrics`."""

from collections.abc import Sequence

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest
from prometheus_client.registry import Collector

from acesup_site.operations import health
from acesup_site.operations.timing import RequestCollector
from common.policies import open_to_strangers


@open_to_strangers
@require_safe
def liveness(request: HttpRequest) -> HttpResponse:
    """Report that this process answers, without asking anything of the database."""
    return JsonResponse({"status": "ok"})


@open_to_strangers
@require_safe
def readiness(request: HttpRequest) -> HttpResponse:
    """Report on each part of the site.

    The status is 503 only if the database takes no writes, or this process disagrees with it.
    Play needs no broker or worker.
    """
    report = health.report()
    if not report["database"] or report["disagrees_on"]:
        return JsonResponse({"status": "down", **report}, status=503, headers={"Retry-After": "3"})
    is_well = not any(health.checks(report).values())
    return JsonResponse({"status": "ok" if is_well else "degraded", **report})


@open_to_strangers
@require_safe
def metrics(request: HttpRequest, collectors: Sequence[Collector]) -> HttpResponse:
    """Give Prometheus the health checks, the request times and the figures of other apps."""
    token = settings.ACESUP_METRICS_TOKEN
    offered = request.headers.get("Authorization", "")
    if not token or not constant_time_compare(offered, f"Bearer {token}"):
        raise Http404
    registry = CollectorRegistry()
    for collector in (health.HealthCollector(), RequestCollector(), *collectors):
        registry.register(collector)
    return HttpResponse(generate_latest(registry), content_type=CONTENT_TYPE_LATEST)

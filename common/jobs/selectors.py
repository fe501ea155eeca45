"""How the jobs are doing, for health checks."""

from django.db.models import Q
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules

from common.jobs.claims import keys_of
from common.jobs.jobs import JOBS
from common.jobs.models import Claim


def failing_jobs() -> dict[str, int]:
    """For each job that has any, the number of items that failed and are still pending."""
    killed_its_worker = Q(is_last_attempt=True, due_at__lte=timezone.now())
    failing = Claim.objects.filter(~Q(cause="") | killed_its_worker)
    if not (names := set(failing.values_list("job", flat=True).distinct())):
        return {}
    # A job is known once the module that declares it has been imported.
    autodiscover_modules("tasks")
    counts = {}
    for name in sorted(names & JOBS.keys()):
        pending = JOBS[name].pending()
        counts[name] = pending.filter(pk__in=keys_of(failing.filter(job=name), pending)).count()
    return {name: items for name, items in counts.items() if items}

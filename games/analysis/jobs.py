"""The order of the analysis worker's jobs, and the one way in which they are claimed and fail.

`ACESUP_ANALYSIS_JOBS` lists functions, the most urgent first. Each does a fraction of a second's
work, usually through `work_on`, and says whether it has more to do.
"""

import logging
from collections.abc import Callable

from django.conf import settings
from django.db.models import F, Model, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from games.models import Claim
from games.refusals import Refusal
from games.selectors.jobs import Row, claim_key, due

logger = logging.getLogger(__name__)


class JobFailed(Refusal):
    """The worker has given up, so asking again is of no use."""

    def __init__(self, detail: str) -> None:
        super().__init__("analysis_failed", detail)

    @property
    def status(self) -> int:
        return 409


def take_turn() -> bool:
    """Go down the list as far as the first job that has more to do. True if one has."""
    return any(import_string(path)() for path in settings.ACESUP_ANALYSIS_JOBS)


def work_on(owed: QuerySet[Row], compute: Callable[[Row], None], *, most: int) -> bool:
    """Call `compute`, which must take a row out of `owed`, on the first rows that are due.

    True if more are due. A model has one kind of job, and `compute` must be safe to repeat.
    """
    rows = list(due(owed)[: most + 1])
    for row in rows[:most]:
        if not _claim(row):
            continue
        claim = Claim.objects.filter(**claim_key(row))
        try:
            # Another worker may have done it since the rows were read.
            if owed.filter(pk=row.pk).exists():
                compute(row)
        except Exception:
            logger.exception("Analysis failed: %(job)s %(key)s", claim_key(row))
            is_last = claim.filter(attempts__gte=Claim.MOST_ATTEMPTS).exists()
            claim.update(due_at=timezone.now() if is_last else timezone.now() + Claim.PAUSE)
        else:
            claim.delete()
    return len(rows) > most


def _claim(row: Model) -> bool:
    """The attempt is counted before it is made, so that one that kills its worker counts too."""
    now = timezone.now()
    until = now + Claim.LASTS
    claim, is_new = Claim.objects.get_or_create(**claim_key(row), defaults={"due_at": until})
    lapsed = Claim.objects.filter(pk=claim.pk, due_at__lte=now, attempts__lt=Claim.MOST_ATTEMPTS)
    return is_new or bool(lapsed.update(attempts=F("attempts") + 1, due_at=until))

"""The order in which the analysis worker takes its jobs."""

from django.conf import settings
from django.utils.module_loading import import_string


def take_turn() -> bool:
    """Go down `ACESUP_ANALYSIS_JOBS` as far as the first job that has more to do.

    Returns whether one has. The next turn starts again from the top, so urgent work never waits
    behind a backlog.
    """
    return any(import_string(path)() for path in settings.ACESUP_ANALYSIS_JOBS)

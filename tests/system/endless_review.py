"""Settings of a site whose reviews never end. It leaves a file when one begins."""

import threading

from celery.signals import worker_init

from acesup_site.settings import *  # noqa: F403
from acesup_site.settings import ACESUP_DATA_DIR


def review_for_ever(review):
    (ACESUP_DATA_DIR / "reviewing").touch()
    threading.Event().wait()


@worker_init.connect
def slow_down_reviews(**signal):
    from games.analysis.reviews import compute_review

    compute_review.process = review_for_ever

from celery import shared_task

from acesup_site.common.batches import delete_in_batches
from acesup_site.web.submissions import lapsed_submissions


@shared_task
def purge_submissions() -> None:
    delete_in_batches(lapsed_submissions())

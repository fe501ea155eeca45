from celery import shared_task

from acesup_site.accounts import purges, reset_mail
from common.jobs.jobs import keep_working


@shared_task
def purge_guests(until: float | None = None) -> None:
    """Delete removed accounts, idle guests, and expired sessions and codes."""
    keep_working(purge_guests, [purges.purge_players, purges.purge_expired], until)


@shared_task
def send_reset_mails(until: float | None = None) -> None:
    keep_working(send_reset_mails, [reset_mail.send_mails], until)

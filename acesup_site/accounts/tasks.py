from celery import shared_task

from acesup_site.accounts import reset_mail, services


@shared_task
def purge_guests() -> None:
    services.purge_idle_guests()
    services.purge_dead_sessions()


@shared_task
def send_reset_mails() -> None:
    reset_mail.send_due_mails()

from celery import shared_task

from acesup_site.reminders.sending import Sender
from common.jobs.jobs import keep_working

_sender = Sender()


@shared_task
def send_reminders(until: float | None = None) -> None:
    keep_working(send_reminders, [_sender.take_turn], until)

from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore

from acesup_site.accounts.services import purge_idle_guests


@shared_task
def purge_guests() -> None:
    purge_idle_guests()
    SessionStore.clear_expired()

"""Deletes idle guests, expired sessions and old device codes."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from acesup_site.accounts import reset_mail, services  # noqa: F401 - they declare jobs
from acesup_site.accounts.selectors import idle_guests
from common.batches import delete_in_batches
from common.jobs.jobs import UNTIL_DONE, Job
from common.jobs.schedule import periodic_task
from common.players.models import DeviceCode, Player, Session
from common.players.selectors import lock_players


@transaction.atomic
def _purge_guest(guest: Player) -> None:
    """Delete an idle guest, unless they have just started a game."""
    lock_players([guest.pk])
    if idle_guests().filter(pk=guest.pk).exists():
        services.delete_player(guest)


purge_guests = Job(
    "idle guests",
    idle_guests,
    _purge_guest,
    UNTIL_DONE,
    interval=600,
    batch_seconds=services.PURGE_BATCH_SECONDS,
    is_write_heavy=True,
)


@periodic_task(interval=600)
def purge_expired() -> None:
    """Delete expired sessions and device codes."""
    now = timezone.now()
    delete_in_batches(Session.objects.filter(expire_date__lt=now))
    delete_in_batches(DeviceCode.objects.filter(expires_at__lt=now - timedelta(days=1)))

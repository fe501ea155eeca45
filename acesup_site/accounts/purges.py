"""Deletes removed accounts, idle guests, expired sessions and old device codes, a few at a time."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from acesup_site.accounts.selectors import idle_guests, removed_players
from acesup_site.accounts.services import delete_player
from common.batches import let_others_write
from common.jobs.jobs import UNTIL_DONE, Job
from common.players.models import DeviceCode, Player, Session
from common.players.selectors import lock_players

_ROWS_AT_ONCE = 500


def _purge_guest(guest: Player) -> None:
    """Delete an idle guest, unless they have just started a game."""
    with transaction.atomic():
        lock_players([guest.pk])
        if idle_guests().filter(pk=guest.pk).exists():
            delete_player(guest)


# A turn holds SQLite's one write lock nearly throughout, so a save may have to wait for it.
_SECONDS_A_TURN = 0.05
_removed = Job(
    "removed players", removed_players, delete_player, UNTIL_DONE, seconds_a_turn=_SECONDS_A_TURN
)
_idle_guests = Job(
    "idle guests", idle_guests, _purge_guest, UNTIL_DONE, seconds_a_turn=_SECONDS_A_TURN
)


def purge_players() -> bool:
    """Take a short turn at deleting removed accounts, or else idle guests.

    Returns whether more are left.
    """
    if more := _removed() or _idle_guests() or _removed.due().exists():
        let_others_write()
    return more


def purge_expired() -> bool:
    """Delete a batch of expired sessions and codes, and return whether more may be left."""
    now = timezone.now()
    more_sessions = _delete_batch(Session.objects.filter(expire_date__lt=now))
    more_codes = _delete_batch(DeviceCode.objects.filter(expires_at__lt=now - timedelta(days=1)))
    return more_sessions or more_codes


def _delete_batch(expired: QuerySet[Any]) -> bool:
    batch = list(expired.values_list("pk", flat=True)[:_ROWS_AT_ONCE])
    expired.filter(pk__in=batch).delete()
    return len(batch) == _ROWS_AT_ONCE

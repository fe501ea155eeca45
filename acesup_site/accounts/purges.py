"""Deletes idle guests, expired sessions and old device codes, a few at a time."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from acesup_site.accounts.models import DeviceCode, Player, Session
from acesup_site.accounts.selectors import idle_guests
from acesup_site.accounts.services import delete_player
from acesup_site.common.batches import let_others_write
from acesup_site.common.players import lock_players
from acesup_site.work.jobs import UNTIL_DONE, Job
from games.models import Game

_ROWS_AT_ONCE = 500


def _purge_guest(guest: Player) -> None:
    """Delete an idle guest. One who has very many games loses a batch of them at each turn."""
    with transaction.atomic():
        lock_players([guest.pk])
        if not idle_guests().filter(pk=guest.pk).exists():
            return
        games = list(guest.games.values_list("pk", flat=True)[:_ROWS_AT_ONCE])
        if len(games) == _ROWS_AT_ONCE:
            Game.objects.filter(pk__in=games).delete()
        else:
            delete_player(guest)


_idle_guests = Job("idle guests", idle_guests, _purge_guest, UNTIL_DONE, seconds_a_turn=0.25)


def purge_idle_guests() -> bool:
    """Take a short turn at deleting idle guests, and return whether more are left."""
    if more := _idle_guests():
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

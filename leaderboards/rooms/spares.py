"""Spare deals, which are picked ahead so that a room need not wait for its cards.

A worker picks them, after any pending reviews. If they run short, the web process helps.
"""

import threading
import time
from datetime import timedelta
from functools import partial
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from common.jobs.jobs import UNTIL_DONE, Job
from common.jobs.schedule import periodic_task
from games.deal_picker import Picker, pick_fresh_here, pick_fresh_in_subprocess
from games.models.deal import new_secret
from leaderboards.rooms.models import Phase, Room, SpareDeal

# Enough for this many rooms to start at once with no warning.
USUAL_STOCK = 30
# A room that was played in this recently is likely to want another deal.
_BUSY_FOR = timedelta(minutes=30)
# Unless the spares are running out, a worker has this long to take up an order.
_SECONDS_FOR_A_WORKER = 5

# Held while a thread of this web process picks deals. Nothing ever waits for it.
_picking_here = threading.Lock()


def take_spare() -> dict[str, Any] | None:
    """Take a spare deal's fields, inside the transaction that stores the deal."""
    spare = _ready().select_for_update(skip_locked=True).first()
    if spare:
        spare.delete()
    return spare.fields if spare else None


def has_spare() -> bool:
    return _ready().exists()


def restock() -> None:
    """Order a deal for each busy room, and help to pick them while fewer than that are ready."""
    wanted = _busy_rooms().count()
    _order(wanted + 1 - _spares().count())
    if _ready().count() < wanted:
        transaction.on_commit(_start_picking_here)


@periodic_task(interval=60)
def add_to_usual_stock() -> None:
    """Order one more deal if the spares are too few, and drop those of rules no longer in use."""
    SpareDeal.objects.exclude(rules=settings.ACESUP_RULES).delete()
    # At one deal a minute, picking the spares is never noticed.
    _order(min(1, USUAL_STOCK - _spares().count()))


def _busy_rooms() -> QuerySet[Room]:
    return Room.objects.filter(played_at__gt=timezone.now() - _BUSY_FOR)


def _is_running_out() -> bool:
    return _ready().count() < max(1, _busy_rooms().filter(phase=Phase.COUNTDOWN).count())


def _spares() -> QuerySet[SpareDeal]:
    return SpareDeal.objects.filter(rules=settings.ACESUP_RULES).order_by("pk")


def _ready() -> QuerySet[SpareDeal]:
    return _spares().filter(fields__isnull=False)


def _order(count: int) -> None:
    SpareDeal.objects.bulk_create(SpareDeal(rules=settings.ACESUP_RULES) for _each in range(count))


def _pick(picker: Picker, spare: SpareDeal) -> None:
    fields = picker(new_secret(), timezone.now().date(), spare.rules)
    SpareDeal.objects.filter(pk=spare.pk).update(fields=fields)


pick_spares = Job(
    "deals for rooms",
    lambda: _spares().filter(fields__isnull=True),
    partial(_pick, pick_fresh_here),
    UNTIL_DONE,
    interval=2,
    queue="analysis",
    priority=35,
    batch_size=1,
)


def _start_picking_here() -> None:
    if _picking_here.acquire(blocking=False):
        threading.Thread(target=_pick_here, daemon=True).start()


def _pick_here() -> None:
    """Fill the orders that no worker has taken. A subprocess keeps the solver's memory out."""
    may_have_worker = True
    try:
        while spare := pick_spares.due().first():
            if may_have_worker and not _is_running_out():
                time.sleep(_SECONDS_FOR_A_WORKER)
                if not pick_spares.due().filter(pk=spare.pk).exists():
                    return
                may_have_worker = False
            pick_spares.attempt(spare, partial(_pick, pick_fresh_in_subprocess))
    finally:
        _picking_here.release()
        connection.close()

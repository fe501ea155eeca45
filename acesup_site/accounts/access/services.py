"""Checking and spending invitations."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from acesup_site.accounts.access.models import Invitation
from common.errors import NotFound


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(
        is_revoked=False, uses_left__gt=0, expires_at__gt=timezone.now()
    )


def is_open(code: str) -> bool:
    """Return whether `code` is that of an invitation that can still let someone in."""
    return code.isalnum() and open_invitations().filter(code=code).exists()


def check_invitation(code: str) -> None:
    if not is_open(code):
        raise _no_longer_open()


@contextmanager
def using_invitation(code: str) -> Iterator[None]:
    """Spend one use of an invitation, in a transaction that gives it back if the block fails."""
    with transaction.atomic():
        if not open_invitations().filter(code=code).update(uses_left=F("uses_left") - 1):
            raise _no_longer_open()
        yield


def _no_longer_open() -> NotFound:
    detail = _("This invitation is used up, has expired or was revoked. Ask for a new one.")
    return NotFound(detail)

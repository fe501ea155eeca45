"""A player's devices: signing one in with a short code or a reset link, and signing one out."""

import secrets
from datetime import datetime, timedelta
from typing import NamedTuple
from unicodedata import normalize

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import pbkdf2
from django.utils.translation import gettext as _

from acesup_site.accounts.sessions import digest_of
from common.players.models import DeviceCode, Player, Session

CODE_LASTS = timedelta(minutes=10)

# There is no 0, 1, I, L or O, which people misread. Eight characters give 8.5 × 10¹¹ codes.
_ALPHABET, _LENGTH = "23456789ABCDEFGHJKMNPQRSTUVWXYZ", 8


class NewCode(NamedTuple):
    code: str
    expires_at: datetime


def new_code(player: Player) -> NewCode:
    """Make a code that signs one device in as `player`. Only a digest of it is stored."""
    code = "".join(secrets.choice(_ALPHABET) for _position in range(_LENGTH))
    expires_at = timezone.now() + CODE_LASTS
    DeviceCode.objects.create(digest=_digest(code), player=player, expires_at=expires_at)
    return NewCode(code, expires_at)


def still_works(code: str, player: Player) -> bool:
    """Return whether `code` is one of the player's, and is neither used nor expired."""
    return player.device_codes.usable().filter(digest=_digest(code)).exists()


def spend_code(typed: str) -> Player:
    """Use up a code and return its player, or raise an error that says why it does not work.

    Letter case, spaces and hyphens do not matter.
    """
    code = "".join(filter(str.isalnum, normalize("NFKC", typed))).upper()
    matching = DeviceCode.objects.filter(digest=_digest(code))
    stored = matching.select_related("player").first()
    if stored is None:
        problem = _("That code is wrong. It has 8 letters and digits: check it and try again.")
    elif not stored.player.is_active:
        problem = _("This account has been closed.")
    elif matching.usable().update(used_at=timezone.now()):
        return stored.player
    elif matching.exclude(used_at=None).exists():
        problem = _("That code has been used, and works only once. Get a new one on Account.")
    else:
        problem = _("That code has expired: it lasts ten minutes. Get a new one on Account.")
    raise ValidationError({"code": problem})


def new_reset_code(player: Player) -> str:
    """Make the secret of a reset link.

    It is random, because Django's own could be worked out from a backup, which holds `SECRET_KEY`.
    """
    code = secrets.token_hex(16)
    expires_at = timezone.now() + timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)
    player.device_codes.create(digest=digest_of(f"reset {code}"), expires_at=expires_at)
    return code


def player_to_reset(code: str) -> Player | None:
    """Return the player whose reset link has this secret, while the link works."""
    stored = DeviceCode.objects.usable().filter(digest=digest_of(f"reset {code}"))
    return Player.objects.filter(pk__in=stored.values("player"), is_active=True).first()


@transaction.atomic
def sign_out_devices(player: Player, sessions: QuerySet[Session]) -> None:
    """End some of the player's sessions, and every code that one of them could have made."""
    sessions.delete()
    end_codes(player)


def end_codes(player: Player) -> None:
    """End the player's unused device codes and reset links."""
    player.device_codes.usable().update(expires_at=timezone.now())


def _digest(code: str) -> str:
    # A code is short, so its hash is slow: nobody with a new backup can try them all in time.
    return pbkdf2(code, settings.SECRET_KEY, iterations=20_000).hex()

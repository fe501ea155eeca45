"""Finding the player of a request, and locking players."""

import hmac
from collections.abc import Iterable
from typing import cast

from django.http import HttpRequest

from common.keys import PLAYER_ID_KEY, lasting_key
from common.players.models import Player


def viewer_of(request: HttpRequest) -> Player | None:
    """The player or guest who makes a request, or None for a visitor."""
    return request.user if request.user.is_authenticated else None


def has_account(request: HttpRequest) -> bool:
    """Whether the request is from a player who has chosen a name."""
    viewer = viewer_of(request)
    return viewer is not None and not viewer.is_guest


def player_of(request: HttpRequest) -> Player:
    """The player of a request that has passed a sign-in check."""
    return cast(Player, request.user)


def opaque_id(player: Player) -> str:
    """An id by which a browser recognises its own player, even after a sign-up or a new name."""
    identity = f"{player.pk} {player.date_joined.timestamp()}"
    return hmac.new(lasting_key(PLAYER_ID_KEY), identity.encode(), "sha1").hexdigest()[:16]


def lock_players(ids: Iterable[int]) -> list[Player]:
    """Read players afresh, and hold them until the transaction ends.

    Whatever starts a game or changes a result takes this lock before any other.
    """
    players = Player.objects.select_for_update(no_key=True)
    return list(players.filter(pk__in=ids).order_by("pk"))

from django.contrib.auth import get_user_model

from acesup_site.common.errors import NotFound
from acesup_site.common.players import Player


def visible_player(username: str, viewer: Player | None) -> Player:
    player = get_user_model().objects.named(username)
    if player is None or (player.is_hidden and player != viewer):
        raise NotFound("There is no player of this name.")
    return player

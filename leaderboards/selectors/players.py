from django.contrib.auth import get_user_model
from django.http import Http404

from games.players import Player


def visible_player(username: str, viewer: Player | None) -> Player:
    player = get_user_model().objects.named(username)
    if player is None or (player.is_hidden and player != viewer):
        raise Http404("There is no player of this name.")
    return player

"""What the boards and leagues do when an account is deleted."""

from django.db import transaction

from common.players.models import Player
from common.players.selectors import lock_players
from leaderboards.services import leagues, standings


@transaction.atomic
def forget_player(player: Player) -> None:
    """Take a player out of every league and off every board.

    Call it in the transaction that deletes the player, just before the deletion.
    """
    for locked in lock_players([player.pk]):
        if not locked.is_guest:
            leagues.leave_all(locked)
            # Every writer locks the tallies last, which prevents deadlocks.
            standings.withdraw(locked)

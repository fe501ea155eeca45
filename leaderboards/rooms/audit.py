"""Checks the rooms' tallies against their games."""

from collections.abc import Iterator

from django.db.models import Q

from common.batches import read_each
from games.models import Game
from leaderboards.rooms.models import Seat


def audit_rooms(*, mend: bool) -> Iterator[str]:
    """Yield each recorded win that its deal's games do not bear out. `mend` deletes it."""
    wins = Seat.games_won.through.objects.select_related("seat__room", "game")
    for win in read_each(wins, 1000):
        seat, game = win.seat, win.game
        if game.player_id != seat.player_id or not game.finished_at or _is_beaten(game, seat):
            yield f"room {seat.room}: game {game.pk} is recorded as a win, and is not one"
            if mend:
                win.delete()


def _is_beaten(game: Game, seat: Seat) -> bool:
    rivals = seat.room.seats.exclude(status=Seat.Status.REMOVED).filter(player__is_active=True)
    is_sooner = Q(cleared=game.cleared, finished_at__lt=game.finished_at)
    games = Game.objects.filter(deal=game.deal_id, player__in=rivals.values("player"))
    return games.filter(Q(cleared__gt=game.cleared) | is_sooner).exists()

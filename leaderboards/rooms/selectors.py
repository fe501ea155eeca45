"""Reading rooms: their players in order, the winner's game, and a player's own rooms."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Count, F, Q, QuerySet
from django.db.models.functions import Coalesce
from django.db.models.lookups import GreaterThan
from django.utils import timezone
from django.utils.translation import gettext as _

from common.errors import NotFound
from common.players.models import Player
from common.queries import prepared
from common.ranking import ranked
from games.models import Game
from games.refusals import Refusal
from games.selectors.games import find_game
from leaderboards.challenges.selectors import Parting, parting_of
from leaderboards.rooms.models import CLOSES_AFTER, MOST_PLAYERS, Phase, Room, Seat


@dataclass(slots=True)
class Standing:
    """A seat, and how its player stands in the room's latest deal."""

    id: int
    player_id: int
    name: str
    status: str
    is_host: bool
    is_founder: bool
    is_playing: bool
    game_id: UUID | None
    cleared: int
    finished_at: datetime | None
    wins: int
    is_win_recorded: bool
    is_hidden: bool
    seconds: float | None = None
    rank: int | None = None

    @property
    def has_left(self) -> bool:
        return self.status != Seat.Status.PRESENT


class RoomState(NamedTuple):
    """A room as one viewer finds it."""

    room: Room
    # Those in the latest deal by rank, even if they have left since, and then the latecomers.
    players: list[Standing]
    # None for a viewer who only watches.
    you: Standing | None
    is_removed: bool

    @property
    def host(self) -> Standing | None:
        return next((each for each in self.players if each.is_host), None)

    @property
    def is_full(self) -> bool:
        return sum(not each.has_left for each in self.players) >= MOST_PLAYERS

    @property
    def game_id(self) -> UUID | None:
        return self.you.game_id if self.you else None

    @property
    def ends_at(self) -> datetime | None:
        """When the time limit ends the deal that is being played."""
        room = self.room
        is_timed = room.phase == Phase.PLAYING and room.time_limit
        return room.deal.settles_at if room.deal and is_timed else None

    @property
    def winners(self) -> list[Standing]:
        """Who won a deal that is over. Only the time limit makes a tie, or leaves no winner."""
        deal = self.room.deal
        if deal is None or self.room.phase != Phase.OVER:
            return []
        leaders = [each for each in self.players if each.rank == 1]
        return [each for each in leaders if each.cleared or each.finished_at != deal.settles_at]


class Comparison(NamedTuple):
    """A deal's winner, their game, and where the viewer's game parted from it."""

    winner: Standing
    game: Game
    parting: Parting | None


def read_code(typed: str) -> str:
    """A code as it is stored, from one typed in any letter case, with spaces or dashes."""
    return re.sub(r"[\W_]", "", typed).upper()


def find_room(code: str) -> Room:
    """The open room that has this code. The error for any other says if it is wrong or closed."""
    for room in _room(read_code(code)):
        if room.is_closed:
            detail = _("This room has closed, after a day with no play. Start a new one.")
            raise Refusal("room_closed", detail)
        return room
    raise NotFound(_("No room has this code. Check it with whoever started the room."))


@prepared
def _room(code: str) -> QuerySet[Room]:
    return Room.objects.filter(code=code).select_related("deal", "league")


def state_of(room: Room, viewer: Player | None) -> RoomState:
    """Read a room's players in one query. Views use `services.load_room`, which heeds the clock."""
    viewer_id = viewer.pk if viewer else 0
    seats = [Standing(*row) for row in _seats(room.pk, viewer_id)]
    for seat in seats:
        if seat.is_hidden and seat.player_id != viewer_id:
            seat.name = _("A friend")
    own = next((each for each in seats if each.player_id == viewer_id), None)
    now = timezone.now()

    def merit(seat: Standing) -> tuple[int, bool, datetime]:
        return -seat.cleared, seat.finished_at is None, seat.finished_at or now

    playing = sorted((each for each in seats if each.is_playing), key=merit)
    for rank, seat in ranked(playing, merit):
        seat.rank = rank
        if seat.finished_at and room.deal:
            seat.seconds = round((seat.finished_at - room.deal.opens_at).total_seconds(), 1)
    waiting = [each for each in seats if not (each.is_playing or each.has_left)]
    is_removed = own is not None and own.status == Seat.Status.REMOVED
    return RoomState(room, playing + waiting, None if own and own.has_left else own, is_removed)


@prepared
def _seats(room_id: UUID, viewer_id: int) -> QuerySet[Seat, Any]:
    is_shown = Q(status=Seat.Status.PRESENT) | Q(is_playing=True) | Q(player=viewer_id)
    seats = Seat.objects.filter(is_shown, room=room_id, player__is_active=True).order_by("pk")
    return seats.values_list(
        *("id", "player", "player__username", "status", "is_host", "is_founder", "is_playing"),
        *("game", Coalesce("game__cleared", 0), "game__finished_at", Count("games_won")),
        GreaterThan(Count("games_won", filter=Q(games_won=F("game"))), 0),
        "player__is_hidden",
    )


def own_game(state: RoomState) -> Game | None:
    """The viewer's game on the latest deal."""
    return find_game(state.game_id) if state.game_id else None


def comparison(state: RoomState) -> Comparison | None:
    """The viewer's game against the winner's, if they played a deal that someone else has won."""
    winners = state.winners
    if not winners or state.you in winners or not winners[0].game_id:
        return None
    mine, theirs = own_game(state), find_game(winners[0].game_id)
    return Comparison(winners[0], theirs, parting_of(mine, theirs)) if mine and theirs else None


def open_rooms() -> QuerySet[Room]:
    return Room.objects.filter(played_at__gt=timezone.now() - CLOSES_AFTER)


def rooms_of(player: Player) -> QuerySet[Room]:
    """The open rooms that a player is in, the latest played in first."""
    rooms = open_rooms().filter(seats__player=player, seats__status=Seat.Status.PRESENT)
    return rooms.order_by("-played_at")


def exported_rooms(player: Player) -> Iterable[Mapping[str, Any]]:
    """A player's seats, with no other player's data."""
    seats = player.seats.order_by("pk")
    return seats.values(
        "status", "joined_at", "is_host", code=F("room__code"), wins=Count("games_won")
    )

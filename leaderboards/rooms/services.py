"""Opening, joining, running and leaving a room. Every function is safe to repeat.

Locks are taken in this order: the player who asks, the room, then its seats and games.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from common.errors import Forbidden
from common.players.models import Player
from common.players.name_rules import problem_with
from common.players.selectors import lock_players
from games.models import Deal, Game
from games.refusals import Refusal
from games.services.deadlines import stop_games
from leaderboards.rooms import spares
from leaderboards.rooms.clock import change, deadline, make_host, step_due
from leaderboards.rooms.models import (
    DEFAULT_LIMIT,
    LONGEST_LIMIT,
    MOST_PLAYERS,
    SHORTEST_LIMIT,
    Phase,
    Room,
    Seat,
    new_code,
)
from leaderboards.rooms.selectors import (
    RoomState,
    find_room,
    open_rooms,
    read_code,
    rooms_of,
    state_of,
)
from leaderboards.rooms.visibility import check_host, check_not_removed, check_player
from leaderboards.services import leagues

COUNTDOWN = timedelta(seconds=3)
# A shorter time limit leaves a deal that is being played at least this long.
_LEAST_NOTICE = timedelta(seconds=15)


def load_room(code: str, viewer: Player | None) -> RoomState:
    """Load an open room, brought up to date with the clock. It seldom has to write."""
    state = state_of(find_room(code), viewer)
    check_not_removed(state)
    if step_due(state):
        with _locked(code, viewer) as state:
            pass
    return state


@transaction.atomic
def open_room(
    player: Player, id: UUID | None = None, time_limit: int | None = DEFAULT_LIMIT
) -> RoomState:
    """Open a room with the player as its host. The same `id` again returns the same room."""
    _check_named(player)
    _check_time_limit(time_limit)
    lock_players([player.pk])
    if id and (opened := rooms_of(player).filter(pk=id).first()):
        return load_room(opened.code, player)
    room = Room(time_limit=time_limit)
    if id and not Room.objects.filter(pk=id).exists():
        room.id = id
    while Room.objects.filter(code=room.code).exists():
        room.code = new_code()
    room.save(force_insert=True)
    room.seats.create(player=player, is_host=True, is_founder=True)
    spares.restock()
    return state_of(room, player)


def join(code: str, player: Player) -> RoomState:
    """Seat a player, who plays from the next deal that is started."""
    with _locked(code, player) as state:
        _check_named(player)
        if not state.you:
            if state.is_full:
                detail = _("This room is full: it has %(count)d players.") % {"count": MOST_PLAYERS}
                raise Refusal("room_full", detail)
            present = {"status": Seat.Status.PRESENT}
            state.room.seats.update_or_create(player=player, defaults=present)
    return load_room(code, player)


def start_deal(code: str, player: Player) -> RoomState:
    """Start the countdown to the next deal, for everyone who is in the room now."""
    with _locked(code, player) as state:
        check_host(state)
        room, now = state.room, timezone.now()
        if room.phase == Phase.PLAYING:
            raise Refusal("game_in_progress", _("This deal is still being played."))
        if room.phase != Phase.COUNTDOWN:
            room.seats.update(game=None, is_playing=False)
            present = room.seats.filter(status=Seat.Status.PRESENT, player__is_active=True)
            present.update(is_playing=True)
            coming = {"number": room.number + 1, "starts_at": now + COUNTDOWN, "deal": None}
            change(room, phase=Phase.COUNTDOWN, played_at=now, **coming)
            spares.restock()
    return load_room(code, player)


def game_ended(deal: Deal) -> None:
    """End a room's deal if nobody is left to wait for, even if nobody is polling the room."""
    for code in open_rooms().filter(deal=deal).values_list("code", flat=True):
        load_room(code, None)


def set_time_limit(code: str, player: Player, seconds: int | None) -> RoomState:
    """Change the time limit, or turn it off with None. A deal that is being played follows it."""
    with _locked(code, player) as state:
        check_host(state)
        _check_time_limit(seconds)
        room, is_new = state.room, seconds != state.room.time_limit
        change(room, time_limit=seconds)
        if is_new and room.phase == Phase.PLAYING and room.deal:
            ends_at = max(deadline(room, room.deal.opens_at), timezone.now() + _LEAST_NOTICE)
            Deal.objects.filter(pk=room.deal.pk).update(closes_at=ends_at, settles_at=ends_at)
    return load_room(code, player)


def leave(code: str, player: Player) -> None:
    """Take a player out of a room. Their game ends where it stands, and they may come back."""
    with _locked(code, player) as state:
        if state.you:
            _unseat(state.room.seats.get(pk=state.you.id), Seat.Status.LEFT)


def remove(code: str, player: Player, seat_id: int) -> None:
    """Take the player of a seat out of the room. Anyone but oneself is then kept out."""
    with _locked(code, player) as state:
        seat = state.room.seats.filter(pk=seat_id).first()
        if seat and seat.player_id == player.pk:
            _unseat(seat, Seat.Status.LEFT)
            return
        check_host(state)
        if seat and seat.is_founder:
            raise Forbidden(_("The player who started this room cannot be removed."))
        if seat:
            _unseat(seat, Seat.Status.REMOVED)


@transaction.atomic
def leave_rooms(player: Player) -> None:
    """Take a player out of every room, so that nobody waits for them."""
    lock_players([player.pk])
    # Every caller locks rooms in the same order, which prevents deadlocks.
    rooms = Room.objects.filter(pk__in=player.seats.values("room")).order_by("pk")
    list(rooms.select_for_update(no_key=True))
    for seat in player.seats.filter(status=Seat.Status.PRESENT).select_related("room"):
        _unseat(seat, Seat.Status.LEFT)


def keep_group(code: str, player: Player) -> RoomState:
    """Put a player in the room's league. The first to ask makes it, and is its owner."""
    with _locked(code, player) as state:
        check_player(state)
        if state.room.league:
            leagues.join(player, state.room.league_invite)
        else:
            league = leagues.create_league(player, _league_name(player))
            change(state.room, league=league, league_invite=league.invite_code)
    return load_room(code, player)


@contextmanager
def _locked(code: str, viewer: Player | None) -> Iterator[RoomState]:
    """Hold a room in a transaction, and give its state once the clock has had its say."""
    with transaction.atomic():
        lock_players([viewer.pk] if viewer else [])
        list(Room.objects.filter(code=read_code(code)).select_for_update(no_key=True).only("pk"))
        state, taken = state_of(find_room(code), viewer), set()
        check_not_removed(state)
        while (step := step_due(state)) and step not in taken:
            step(state)
            taken.add(step)
            state = state_of(state.room, viewer)
        yield state


def _unseat(seat: Seat, status: Seat.Status) -> None:
    """End a seat's game, and pass the host's powers to the longest-standing player."""
    room, was_host = seat.room, seat.is_host
    if room.deal and seat.game_id:
        stop_games(Game.objects.filter(pk=seat.game_id), min(timezone.now(), room.deal.settles_at))
    seat.status, seat.is_host, seat.is_founder = status, False, False
    seat.is_playing = status == Seat.Status.LEFT and seat.is_playing and seat.game_id is not None
    seat.save()
    if status == Seat.Status.REMOVED and room.deal:
        room.deal.series.players.remove(seat.player_id)
    heirs = room.seats.filter(status=Seat.Status.PRESENT).order_by("pk")
    if was_host and (heir := heirs.first()):
        make_host(room, heir.pk)


def _league_name(founder: Player) -> str:
    """Name a league after its founder, unless their name is withheld or no league may have it."""
    # Translators: The name of a new league. `name` is the player who made it.
    name = _("%(name)s and friends") % {"name": founder}
    is_refused = len(name) > leagues.LONGEST_NAME or problem_with(name)
    return _("Friends") if founder.is_hidden or is_refused else name


def _check_named(player: Player) -> None:
    if player.is_guest:
        raise ValidationError({"player": _("Choose a name before you play in a room.")})


def _check_time_limit(seconds: int | None) -> None:
    if seconds is not None and not SHORTEST_LIMIT <= seconds <= LONGEST_LIMIT:
        raise ValidationError({"time_limit": _("A time limit is from 30 seconds to an hour.")})

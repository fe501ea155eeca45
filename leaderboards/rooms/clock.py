"""What time does to a room: it deals the cards, ends the deal and replaces an absent host.

No task does any of this. Whoever loads the room first finds it due, and does it under the lock.
"""

from collections.abc import Callable
from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Deal, Game, Kind, Series, SeriesKind
from games.services.deadlines import stop_games
from leaderboards.rooms import spares
from leaderboards.rooms.models import CLOSES_AFTER, Phase, Room, Seat
from leaderboards.rooms.selectors import RoomState, Standing

HOST_AWAY = timedelta(seconds=45)
# The host's polls are noted this seldom, so that nearly every poll only reads.
_HOST_NOTED_EVERY = timedelta(seconds=15)

Step = Callable[[RoomState], None]


def step_due(state: RoomState) -> Step | None:
    """The next change that is due in the room, if any. It must be made with the room locked."""
    room, you, now = state.room, state.you, timezone.now()
    if room.phase == Phase.COUNTDOWN and room.starts_at and now >= room.starts_at:
        if spares.has_spare():
            return _deal
        spares.restock()
    if room.phase == Phase.PLAYING and room.deal:
        is_anyone_playing = any(each.game_id and not each.finished_at for each in state.players)
        if room.deal.is_settled or not is_anyone_playing:
            return _end_deal
    # A winner who is removed or deleted leaves the win to the next player.
    if _unrecorded_winners(state):
        return _record_wins
    if you is None:
        return None
    if you.is_host:
        return _note_host if now - room.host_seen_at > _HOST_NOTED_EVERY else None
    is_host_away = state.host is None or now - room.host_seen_at > HOST_AWAY
    return _take_over if is_host_away or you.is_founder else None


def deadline(room: Room, opens_at: datetime) -> datetime:
    """When a deal of the room ends at the latest. With no time limit, that is when it closes."""
    return opens_at + (timedelta(seconds=room.time_limit) if room.time_limit else CLOSES_AFTER)


def change(room: Room, **fields: object) -> None:
    """Set some of a room's fields, and store them."""
    for name, value in fields.items():
        setattr(room, name, value)
    room.save(update_fields=fields)


def make_host(room: Room, seat_id: int) -> None:
    room.seats.update(is_host=False)
    room.seats.filter(pk=seat_id).update(is_host=True)
    change(room, host_seen_at=timezone.now())


def _deal(state: RoomState) -> None:
    """Store a spare deal in a series whose audience is its players, and a game for each of them."""
    room, now = state.room, timezone.now()
    if not (fields := spares.take_spare()):
        return
    seats = list(room.seats.filter(is_playing=True))
    series = Series.objects.create(
        id=f"{SeriesKind.ROOM}-{room.code}-{room.number}", rules=fields["rules"], path=room.path
    )
    series.players.add(*(seat.player_id for seat in seats))
    ends_at = deadline(room, now)
    deal = Deal.objects.create(
        **fields,
        series=series,
        date=now.astimezone(series.zone).date(),
        opens_at=now,
        closes_at=ends_at,
        settles_at=ends_at,
        needs_no_luck=True,
        # A room is too small a crowd for a review to quote.
        choices_counted=True,
    )
    games = Game.objects.bulk_create(
        Game(player_id=seat.player_id, deal=deal, rules=deal.rules, kind=Kind.FIRST)
        for seat in seats
    )
    for seat, game in zip(seats, games, strict=True):
        seat.game = game
    Seat.objects.bulk_update(seats, ["game"])
    change(room, phase=Phase.PLAYING, deal=deal, played_at=now)
    spares.restock()


def _end_deal(state: RoomState) -> None:
    """End the games that are left, and open the deal to its players."""
    room, now = state.room, timezone.now()
    if deal := room.deal:
        deal.closes_at = deal.settles_at = min(deal.settles_at, now)
        stop_games(deal.games.all(), deal.settles_at)
        deal.settled_at = now
        deal.save(update_fields=["closes_at", "settles_at", "settled_at"])
        change(room, phase=Phase.OVER, played_at=deal.settles_at)


def _unrecorded_winners(state: RoomState) -> list[Standing]:
    return [each for each in state.winners if each.game_id and not each.is_win_recorded]


def _record_wins(state: RoomState) -> None:
    for winner in _unrecorded_winners(state):
        Seat.games_won.through.objects.create(seat_id=winner.id, game_id=winner.game_id)


def _note_host(state: RoomState) -> None:
    change(state.room, host_seen_at=timezone.now())


def _take_over(state: RoomState) -> None:
    if state.you:
        make_host(state.room, state.you.id)

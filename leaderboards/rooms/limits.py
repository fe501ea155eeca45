"""The rate limits of rooms, which their pages and their API share."""

from django.http import HttpRequest

from common.limits import HOUR, MINUTE, Limit
from common.players.selectors import viewer_of
from leaderboards.rooms.selectors import read_code, rooms_of


def _is_in_the_room(request: HttpRequest) -> bool:
    viewer, route = viewer_of(request), request.resolver_match
    code = read_code(route.kwargs.get("code", "")) if route else ""
    return viewer is not None and rooms_of(viewer).filter(code=code).exists()


# At this rate, one address has 1 chance in 28,000 of finding a given room in a day. A guesser does
# not stop the games of those who share the address.
WRONG_CODES = Limit(
    "room-codes",
    "wrong room codes",
    60,
    10 * MINUTE,
    "address",
    not_found_only=True,
    unless=_is_in_the_room,
)
NEW_ROOMS = Limit("rooms", "new rooms", 60, HOUR, "player")
ROOM_CHANGES = Limit("room changes", "changes to rooms", 600, HOUR, "player")

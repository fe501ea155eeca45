"""Who may see what of a room, and who may change it.

Anyone with the code sees the names and the counts, unless they were removed. Cards and moves belong
to the room's deals, which `games.selectors.visibility` shows only to those who were dealt in.
"""

from django.utils.translation import gettext as _

from common.errors import Forbidden
from games.refusals import Refusal
from leaderboards.rooms.models import Phase
from leaderboards.rooms.selectors import RoomState, Standing


def check_not_removed(state: RoomState) -> None:
    if state.is_removed:
        raise Refusal("removed", _("The host has removed you from this room."))


def check_player(state: RoomState) -> None:
    """Refuse a viewer who only watches."""
    if state.you is None:
        raise Forbidden(_("You are not in this room. Join it first."))


def check_host(state: RoomState) -> None:
    if not (state.you and state.you.is_host):
        raise Forbidden(_("Only the room’s host can do this."))


def may_see_game(state: RoomState, seat: Standing) -> bool:
    """Whether the viewer may be led to a seat's game on the latest deal."""
    is_shown = not seat.is_hidden or seat is state.you
    return state.room.phase == Phase.OVER and state.game_id is not None and is_shown

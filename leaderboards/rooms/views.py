"""The pages of a room: the way in, the lobby, the table, the standings, and a screen to watch."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.signing import BadSignature, Signer
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from common.errors import Forbidden, NotFound
from common.pages import qr_picture
from common.players.models import Player
from common.players.selectors import has_account, player_of, viewer_of
from common.policies import rate_limit
from games.models import Game
from games.refusals import Refusal
from games.selectors.analysis import skill_has_failed
from games.views.table import table_context
from leaderboards.podium import podium
from leaderboards.rooms import selectors, services
from leaderboards.rooms.api import room_json
from leaderboards.rooms.limits import NEW_ROOMS, ROOM_CHANGES, WRONG_CODES
from leaderboards.rooms.models import Room
from leaderboards.rooms.selectors import RoomState

_MINUTES_OFFERED = (2, 3, 5, 10)
_MOST_ROOMS_LISTED = 3
# The sign-up form takes only a signed code, since it does not count wrong ones.
_TICKET_SALT = "room to join"


class _NewRoomForm(forms.Form):
    id = forms.UUIDField(required=False)


class _ChangeForm(forms.Form):
    action = forms.CharField(required=False)
    # A form with only this field sets the time limit, and 0 turns it off.
    minutes = forms.IntegerField(required=False)
    seat = forms.IntegerField(required=False, min_value=0, max_value=2**62)


@rate_limit("GET", WRONG_CODES)
@rate_limit("POST", NEW_ROOMS)
def rooms(request: HttpRequest) -> HttpResponse:
    """Start a room, or find one by its code. With `?latest`, go to the player's newest room."""
    if request.method == "POST" and has_account(request):
        form = _NewRoomForm(request.POST)
        with _refusals_shown(request):
            id = form.cleaned_data["id"] if form.is_valid() else None
            return redirect(services.open_room(player_of(request), id).room.url)
    if code := request.GET.get("code"):
        state = _load(request, code)
        return redirect(state.room.url) if isinstance(state, RoomState) else state
    if "latest" in request.GET and (own := _own_rooms(request)):
        return redirect(own[0].url)
    return render(request, "leaderboards/rooms/start.html", {"rooms": _own_rooms(request)})


@rate_limit("GET", WRONG_CODES)
@rate_limit("POST", WRONG_CODES, ROOM_CHANGES)
@ensure_csrf_cookie
def room(request: HttpRequest, code: str) -> HttpResponse:
    """A player's table while their game runs, else the room. A stranger is invited to join."""
    state = _load(request, code)
    if not isinstance(state, RoomState):
        return state
    if request.method == "POST":
        form = _ChangeForm(request.POST)
        if has_account(request) and form.is_valid():
            with _refusals_shown(request):
                _change(state.room.code, player_of(request), **form.cleaned_data)
        return redirect("rooms" if request.POST.get("action") == "leave" else state.room.url)
    if not state.you:
        ticket = Signer(salt=_TICKET_SALT).sign(state.room.code)
        context = _room_context(request, state) | {"ticket": ticket}
        return render(request, "leaderboards/rooms/join.html", context)
    game = selectors.own_game(state)
    if game and not game.is_over:
        return _table(request, state, game)
    league = state.room.league
    context = _room_context(request, state) | {
        "you": state.you,
        "game": game,
        "skill_failed": game and skill_has_failed(game),
        "comparison": selectors.comparison(state),
        "is_in_league": league and league.memberships.filter(player=state.you.player_id).exists(),
        "time_limits": [(each, state.room.time_limit == each * 60) for each in _MINUTES_OFFERED],
    }
    return render(request, "leaderboards/rooms/room.html", context)


@rate_limit("GET", WRONG_CODES)
@require_safe
def screen(request: HttpRequest, code: str) -> HttpResponse:
    """The code and the counts, for a projector. Whoever opens it does not join."""
    state = _load(request, code)
    if not isinstance(state, RoomState):
        return state
    context = _room_context(request, state) | {"is_screen": True}
    return render(request, "leaderboards/rooms/room.html", context)


def enter_after_sign_up(request: HttpRequest, ticket: str) -> None:
    """Put a player in the room on whose page they chose their name. "new" starts a room."""
    with _refusals_shown(request), suppress(BadSignature):
        if ticket == "new":
            services.open_room(player_of(request))
        else:
            services.join(Signer(salt=_TICKET_SALT).unsign(ticket), player_of(request))


@contextmanager
def _refusals_shown(request: HttpRequest) -> Iterator[None]:
    """Turn a service's refusal into a message on the next page."""
    try:
        yield
    except Refusal as refusal:
        messages.error(request, refusal.detail)
    except ValidationError as error:
        messages.error(request, error.messages[0])
    except (Forbidden, NotFound) as error:
        messages.error(request, str(error))


def _load(request: HttpRequest, code: str) -> RoomState | HttpResponse:
    """Return a room, or the page that says why the code leads to none and takes another."""
    try:
        return services.load_room(code, viewer_of(request))
    except NotFound as error:
        problem, status = str(error), 404
    except Refusal as refusal:
        problem, status = refusal.detail, refusal.status
    context = {"problem": problem, "code": code, "rooms": _own_rooms(request)}
    return render(request, "leaderboards/rooms/start.html", context, status=status)


def _own_rooms(request: HttpRequest) -> list[Room]:
    viewer = viewer_of(request)
    return list(selectors.rooms_of(viewer)[:_MOST_ROOMS_LISTED]) if viewer else []


def _change(code: str, player: Player, action: str, minutes: int | None, seat: int | None) -> None:
    if minutes is not None:
        services.set_time_limit(code, player, minutes * 60 or None)
    elif seat is not None:
        services.remove(code, player, seat)
    elif action == "join":
        services.join(code, player)
    elif action == "start":
        services.start_deal(code, player)
    elif action == "keep":
        services.keep_group(code, player)
    elif action == "leave":
        services.leave(code, player)


def _room_context(request: HttpRequest, state: RoomState) -> dict[str, Any]:
    link = request.build_absolute_uri(state.room.url)
    ranked = [(each.rank, each.name, str(each.cleared)) for each in state.players if each.rank]
    present = [each for each in state.players if not each.has_left]
    return {
        "state": state,
        "room": state.room,
        "present": sorted(present, key=lambda each: each.id),
        "link": link,
        "picture": qr_picture(link),
        "podium": podium(ranked, Counter(row[0] for row in ranked)) if state.winners else [],
        "live": room_json(state, request),
    }


def _table(request: HttpRequest, state: RoomState, game: Game) -> HttpResponse:
    # The server has made the game, so the address only names this table in the browser's storage.
    setup = {"startUrl": f"{state.room.url}#{state.room.number}", "startBody": {}}
    title = _("Deal %(number)s") % {"number": state.room.number}
    context = table_context(request, None, game.rules, game.deck, game, setup) | {
        "title": title,
        "heading": title,
        "state": state,
        "room": state.room,
        "you": state.you,
        "live": room_json(state, request),
    }
    return render(request, "leaderboards/rooms/table.html", context)

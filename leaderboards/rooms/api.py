"""The API of rooms. Their games are played by the usual game routes."""

from typing import Any

from django.http import HttpRequest
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from common.api import request_example, validated
from common.players.selectors import player_of, viewer_of
from common.policies import rate_limit
from leaderboards.rooms import services
from leaderboards.rooms.limits import NEW_ROOMS, ROOM_CHANGES, WRONG_CODES
from leaderboards.rooms.models import DEFAULT_LIMIT, Phase
from leaderboards.rooms.selectors import RoomState
from leaderboards.rooms.visibility import may_see_game

_TIME_LIMIT = "A deal's time limit in seconds, from 30 to 3,600. Null for none."


class TimeLimitSerializer(serializers.Serializer[Any]):
    time_limit = serializers.IntegerField(allow_null=True, help_text=_TIME_LIMIT)


class NewRoomSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(required=False, help_text="Send a new one, to be safe to repeat.")
    time_limit = serializers.IntegerField(
        allow_null=True, default=DEFAULT_LIMIT, help_text=_TIME_LIMIT
    )


class RoomPlayerSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(help_text="Of their place in this room.")
    player = serializers.CharField(help_text="A hidden player's name is shown only to them.")
    host = serializers.BooleanField()
    playing = serializers.BooleanField(help_text="They are in the latest deal.")
    left = serializers.BooleanField(help_text="They left after it was dealt.")
    cleared = serializers.IntegerField(help_text="In the latest deal.")
    finished = serializers.BooleanField()
    seconds = serializers.FloatField(allow_null=True, help_text="How long their game took.")
    rank = serializers.IntegerField(allow_null=True, help_text="By cards, then by `seconds`.")
    wins = serializers.IntegerField(help_text="In this room.")
    game = serializers.UUIDField(allow_null=True, help_text="For its players, once it is over.")


class RoomLeagueSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(allow_null=True, help_text="Null unless you are in the room.")
    name = serializers.CharField()


class RoomSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    url = serializers.URLField()
    phase = serializers.ChoiceField(Phase.values)
    deal = serializers.IntegerField(help_text="The latest deal's number, from 1.")
    now = serializers.DateTimeField(help_text="The server's clock.")
    starts_at = serializers.DateTimeField(allow_null=True, help_text="The countdown's end.")
    ends_at = serializers.DateTimeField(allow_null=True, help_text="When time runs out.")
    time_limit = serializers.IntegerField(allow_null=True, help_text=_TIME_LIMIT)
    you = serializers.IntegerField(allow_null=True, help_text="Your `id` among `players`.")
    game = serializers.UUIDField(
        allow_null=True, help_text="Your game on the latest deal. Null until it is dealt."
    )
    league = RoomLeagueSerializer(allow_null=True, help_text="The league made of this room.")
    players = RoomPlayerSerializer(many=True, help_text="By rank, and then the latecomers.")


def room_json(state: RoomState, request: HttpRequest) -> dict[str, Any]:
    """A room as `RoomSerializer` declares it. DRF's fields would double the cost of a poll."""
    room, you = state.room, state.you
    return {
        "code": room.code,
        "url": request.build_absolute_uri(room.url),
        "phase": str(room.phase),
        "deal": room.number,
        "now": timezone.now(),
        "starts_at": room.starts_at,
        "ends_at": state.ends_at,
        "time_limit": room.time_limit,
        "you": you and you.id,
        "game": state.game_id,
        "league": room.league and {"id": you and room.league.pk, "name": room.league.name},
        "players": [
            {
                "id": each.id,
                "player": each.name,
                "host": each.is_host,
                "playing": each.is_playing,
                "left": each.has_left,
                "cleared": each.cleared,
                "finished": each.finished_at is not None,
                "seconds": each.seconds,
                "rank": each.rank,
                "wins": each.wins,
                "game": each.game_id if may_see_game(state, each) else None,
            }
            for each in state.players
        ],
    }


@rate_limit("POST", NEW_ROOMS)
class RoomsView(APIView):
    @extend_schema(
        request=NewRoomSerializer,
        responses={201: RoomSerializer},
        examples=[request_example("Five minutes a deal", {"time_limit": DEFAULT_LIMIT})],
    )
    def post(self, request: Request) -> Response:
        """Open a room, with you as its host and first player."""
        state = services.open_room(player_of(request), **validated(NewRoomSerializer, request.data))
        return Response(room_json(state, request), 201)


@rate_limit("GET", WRONG_CODES)
class RoomView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(responses=RoomSerializer)
    def get(self, request: Request, code: str) -> Response:
        """A room, for anyone with its code. Ask about twice a second to follow a deal."""
        return Response(room_json(services.load_room(code, viewer_of(request)), request))


@rate_limit("POST", WRONG_CODES, ROOM_CHANGES)
class RoomPlayersView(APIView):
    @extend_schema(request=None, responses=RoomSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Join a room, or find yourself in it. You play from the next deal that is started."""
        return Response(room_json(services.join(code, player_of(request)), request))


@rate_limit("DELETE", WRONG_CODES, ROOM_CHANGES)
class RoomPlayerView(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, code: str, seat: int) -> Response:
        """Leave, with your own `id`. With another's, the host removes that player for good."""
        services.remove(code, player_of(request), seat)
        return Response(status=204)


@rate_limit("POST", WRONG_CODES, ROOM_CHANGES)
class RoomDealsView(APIView):
    @extend_schema(request=None, responses={201: RoomSerializer})
    def post(self, request: Request, code: str) -> Response:
        """As the host, start the countdown to the next deal. 409 while one is being played."""
        return Response(room_json(services.start_deal(code, player_of(request)), request), 201)


@rate_limit("PUT", WRONG_CODES, ROOM_CHANGES)
class RoomTimeLimitView(APIView):
    @extend_schema(
        request=TimeLimitSerializer,
        responses=RoomSerializer,
        examples=[request_example("Three minutes", {"time_limit": 180})],
    )
    def put(self, request: Request, code: str) -> Response:
        """As the host, change the time limit. A deal that is being played follows it."""
        seconds = validated(TimeLimitSerializer, request.data)["time_limit"]
        state = services.set_time_limit(code, player_of(request), seconds)
        return Response(room_json(state, request))


@rate_limit("POST", WRONG_CODES, ROOM_CHANGES)
class RoomLeagueView(APIView):
    @extend_schema(request=None, responses=RoomSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Keep this group: make a league of the room, or join the one that was made."""
        return Response(room_json(services.keep_group(code, player_of(request)), request))

from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from common.api import (
    OffsetPageSerializer,
    page_of_list,
    request_example,
    response_example,
    validated,
)
from common.limits import LEAGUE_CHANGES
from common.players.selectors import player_of, viewer_of
from common.policies import rate_limit
from leaderboards.api import serializers
from leaderboards.api.serializers import BoardSerializer, LeagueSerializer, ProfileSerializer
from leaderboards.models import League
from leaderboards.selectors.boards import find_board, page_of
from leaderboards.selectors.leagues import (
    check_sharing_allowed,
    league_of_board_code,
    league_of_member,
    leagues_of,
)
from leaderboards.selectors.profiles import profile_of, visible_player
from leaderboards.services.leagues import create_league, join, share_board, withdraw_board

_PERIOD = OpenApiParameter(
    "period",
    str,
    OpenApiParameter.PATH,
    description="today, yesterday, week, month, all, or such as 2026-12-25, 2026-W52 or 2026-12.",
    examples=[request_example("Today", "today"), request_example("All time", "all")],
)
_board_schema = extend_schema(
    parameters=[_PERIOD, serializers.BoardQuerySerializer], responses=BoardSerializer
)
_PROFILE = response_example(
    "A week of play",
    {
        "username": "ada",
        "played": 7,
        "wins": 2,
        "average": 44.3,
        "streak": 4,
        "best_streak": 4,
        "skill": -0.21,
        "accuracy": 98.7,
    },
)


def _board(request: Request, period: str, league: League | None) -> Response:
    query = validated(serializers.BoardQuerySerializer, request.query_params)
    board = find_board(period, query.pop("board"))
    page = page_of(board, viewer_of(request), league=league, neighbours=True, **query)
    return Response(BoardSerializer(page, context={"request": request}).data)


class BoardView(APIView):
    permission_classes = [AllowAny]

    @_board_schema
    def get(self, request: Request, period: str) -> Response:
        """A day's board, or first tries' totals or mean skill over a week, a month or all time."""
        return _board(request, period, None)


class LeagueBoardView(APIView):
    permission_classes = [AllowAny]

    @_board_schema
    def get(self, request: Request, id: UUID, period: str) -> Response:
        """The same boards among a league's members. 404 unless you are one."""
        return _board(request, period, league_of_member(id, viewer_of(request)))


class SharedBoardView(APIView):
    authentication_classes = []
    permission_classes = [AllowAny]

    @_board_schema
    def get(self, request: Request, code: str, period: str) -> Response:
        """A league's board, for whoever has its `board_url`. `me` and every `game` are null."""
        check_sharing_allowed()
        return _board(request, period, league_of_board_code(code))


@rate_limit("POST", LEAGUE_CHANGES)
class LeaguesView(APIView):
    @extend_schema(
        operation_id="leagues_list",
        parameters=[OffsetPageSerializer],
        responses=serializers.LeagueListSerializer,
    )
    def get(self, request: Request) -> Response:
        """Your leagues."""
        page = page_of_list(request, list(leagues_of(player_of(request))))
        return Response(serializers.LeagueListSerializer(page, context={"request": request}).data)

    @extend_schema(
        request=LeagueSerializer,
        responses={201: LeagueSerializer},
        examples=[request_example("A league", {"name": "Third floor"})],
    )
    def post(self, request: Request) -> Response:
        """Make a league."""
        league = create_league(player_of(request), **validated(LeagueSerializer, request.data))
        return Response(LeagueSerializer(league, context={"request": request}).data, status=201)


class LeagueView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(responses=LeagueSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """A league. 404 unless you are a member."""
        league = league_of_member(id, viewer_of(request))
        return Response(LeagueSerializer(league, context={"request": request}).data)


class SharingView(APIView):
    @extend_schema(request=None, responses=LeagueSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """As its owner, give a league a read-only link, or find it. 403 on a private site."""
        league = league_of_member(id, player_of(request))
        share_board(league, player_of(request))
        return Response(LeagueSerializer(league, context={"request": request}).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: UUID) -> Response:
        """As its owner, withdraw a league's read-only link."""
        withdraw_board(league_of_member(id, player_of(request)), player_of(request))
        return Response(status=204)


class InvitationView(APIView):
    @extend_schema(request=None, responses=LeagueSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Join a league, or find yourself in it. `code` is the end of its `invite_url`."""
        league = join(player_of(request), code)
        return Response(LeagueSerializer(league, context={"request": request}).data)


class MeView(APIView):
    @extend_schema(responses=ProfileSerializer, examples=[_PROFILE])
    def get(self, request: Request) -> Response:
        """Your record of first tries."""
        return Response(ProfileSerializer(profile_of(player_of(request))).data)


class ProfileView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(responses=ProfileSerializer, examples=[_PROFILE])
    def get(self, request: Request, username: str) -> Response:
        """Any player's record of first tries."""
        player = visible_player(username, viewer_of(request))
        return Response(ProfileSerializer(profile_of(player)).data)

from typing import Any
from uuid import UUID

from django.db.models import Q
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from common.api import page_before, request_example, validated
from common.limits import MINUTE, STARTS, Limit
from common.players.selectors import player_of, viewer_of
from common.policies import rate_limit
from games.api import examples, inputs
from games.api.deals import BONUS, DAY_TO_PLAY
from games.api.parsers import LOG_PARSERS, log_fields
from games.api.serializers import GameListSerializer, GameSerializer, PositionSerializer
from games.models import Deal
from games.selectors.games import games_of
from games.services import games
from games.services.deals import opened_bonus_deal, opened_deal
from games.services.games import load_game, load_games, load_own_game
from games.services.logs import read_moves, replay_or_refuse, save_log


def _json_or_text(body: type[Serializer[Any]]) -> dict[str, Any]:
    return {"application/json": body, "text/plain": str}


def _start_on(deal: Deal, request: Request) -> Response:
    body = validated(inputs.StartSerializer, log_fields(request))
    game = games.start_daily(player_of(request), deal, **body)
    return Response(GameSerializer(game).data, status=201)


@rate_limit("POST", STARTS)
class DailyGamesView(APIView):
    parser_classes = LOG_PARSERS

    @extend_schema(
        parameters=[DAY_TO_PLAY],
        request=_json_or_text(inputs.StartSerializer),
        responses={201: GameSerializer},
        examples=[examples.START, examples.GAME],
    )
    def post(self, request: Request, day: str) -> Response:
        """Start a game on a daily deal, with a whole log or none."""
        return _start_on(opened_deal(day), request)


@rate_limit("POST", STARTS)
class BonusGamesView(APIView):
    parser_classes = LOG_PARSERS

    @extend_schema(
        parameters=[DAY_TO_PLAY, BONUS],
        request=_json_or_text(inputs.StartSerializer),
        responses={201: GameSerializer},
        examples=[examples.START],
    )
    def post(self, request: Request, day: str, n: int) -> Response:
        """Start your one try on a bonus deal. 403 unless your first try won the deal before it."""
        return _start_on(opened_bonus_deal(day, n, player_of(request)), request)


@rate_limit("POST", STARTS)
@rate_limit("GET", Limit("lists", "requests for lists of games", 120, MINUTE, "player"))
class GamesView(APIView):
    parser_classes = LOG_PARSERS

    @extend_schema(
        operation_id="games_list",
        parameters=[inputs.GamePageSerializer],
        responses=GameListSerializer,
    )
    def get(self, request: Request) -> Response:
        """Your games, newest first."""
        player = player_of(request)
        query = validated(inputs.GamePageSerializer, request.query_params)
        own = games_of(player).order_by("-started_at", "-id")
        if "before" in query:
            last = load_own_game(query["before"], player)
            own = own.filter(started_at__lte=last.started_at)
            own = own.filter(Q(started_at__lt=last.started_at) | Q(id__lt=last.id))
        page = page_before(request, own, query["limit"])
        return Response(GameListSerializer(page | {"results": load_games(page["results"])}).data)

    @extend_schema(
        request=_json_or_text(inputs.PracticeSerializer),
        responses={201: GameSerializer},
        examples=[request_example("Deal 7", {"number": 7, "rules": "classic"})],
    )
    def post(self, request: Request) -> Response:
        """Start a practice game on a numbered deal."""
        body = validated(inputs.PracticeSerializer, log_fields(request))
        body.setdefault("number", games.random_number())
        game = games.start_numbered(player_of(request), **body)
        return Response(GameSerializer(game).data, status=201)


class GameView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(responses=GameSerializer, examples=[examples.GAME])
    def get(self, request: Request, id: UUID) -> Response:
        """A game. Another player's is 404 until its deal settles."""
        return Response(GameSerializer(load_game(id, viewer_of(request))).data)


@rate_limit("PUT", Limit("logs", "saves", 600, MINUTE, "player"))
class MovesView(APIView):
    parser_classes = LOG_PARSERS

    @extend_schema(
        request=_json_or_text(inputs.LogSerializer),
        responses=GameSerializer,
        examples=[examples.LOG, examples.GAME],
    )
    def put(self, request: Request, id: UUID) -> Response:
        """Save the whole log so far. It must repeat the stored one through its last `d`."""
        game = load_own_game(id, player_of(request))
        body = validated(inputs.LogSerializer, log_fields(request))
        return Response(GameSerializer(save_log(game, **body)).data)


@rate_limit("POST", STARTS)
class BranchesView(APIView):
    @extend_schema(
        request=inputs.BranchSerializer,
        responses={201: GameSerializer},
        examples=[request_example("After the third deal", {"round": 3})],
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Play on from a round, as practice. Ends your unfinished game on that daily deal."""
        player = player_of(request)
        source = load_game(id, player)
        body = validated(inputs.BranchSerializer, request.data)
        game = games.branch(player, source, **body)
        return Response(GameSerializer(game).data, status=201)


@rate_limit("POST", Limit("checks", "checks", 600, MINUTE, "address"))
class CheckView(APIView):
    authentication_classes = []
    permission_classes = [AllowAny]
    parser_classes = LOG_PARSERS

    @extend_schema(
        request=_json_or_text(inputs.CheckSerializer),
        responses=PositionSerializer,
        examples=[examples.CHECK, examples.POSITION],
    )
    def post(self, request: Request) -> Response:
        """Replay a log on any deck. Stores nothing."""
        body = validated(inputs.CheckSerializer, log_fields(request))
        replayed = replay_or_refuse(body["deck"], read_moves(body["moves"]), body["rules"])
        return Response(PositionSerializer(replayed.position).data)

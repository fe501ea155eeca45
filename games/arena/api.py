from typing import Any
from uuid import UUID

from django.urls import reverse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.permissions import AllowAny, BasePermission
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from common.api import (
    OffsetPageSerializer,
    page_of_list,
    request_example,
    validated,
)
from common.errors import NotFound
from common.limits import HOUR, MINUTE, Limit
from common.players.selectors import player_of, viewer_of
from common.policies import rate_limit, thread_pool
from games.arena import selectors, serializers, services, visibility
from games.arena.models import Run
from games.arena.selectors import LONGEST_LIST, RunState, board_rows
from games.arena.tables import RefusedTable
from games.engine import LAST_ROUND, PACK, Position

_RUNS = (
    Limit("runs", "new runs", 12, HOUR, "player"),
    Limit("runs", "new runs", 60, HOUR, "address"),
)
_RUN_READS = Limit("run-reads", "requests for runs", 300, MINUTE, "player")

_TOKEN = {card: str(card) for card in PACK}
_ROUND = OpenApiParameter(
    "round", {"type": "integer", "minimum": 0, "maximum": LAST_ROUND}, OpenApiParameter.PATH
)


def _summary(request: Request, run: Run) -> dict[str, Any]:
    url = request.build_absolute_uri(reverse("arena-run", args=[run.pk]))
    return serializers.RunSummarySerializer({**selectors.summary(run), "url": url}).data


def _answer(request: Request, state: RunState, status: int = 200) -> Response:
    body = _summary(request, state.run)
    if state.positions is not None:
        # The tables hold up to 52,000 cards, and a serializer would take several times as long.
        body = {**body, "round": state.round, "tables": list(map(_table, state.positions))}
    return Response(body, status)


def _table(position: Position) -> dict[str, Any]:
    return {
        "piles": [[_TOKEN[card] for card in pile] for pile in position.piles],
        "cleared": position.cleared,
        "unseen": sorted([_TOKEN[card] for card in position.stock]),
    }


class ArenaView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        operation_id="arena_list",
        parameters=[serializers.ArenaQuerySerializer],
        responses=serializers.ArenaSerializer,
    )
    def get(self, request: Request) -> Response:
        """The bots, strongest first. A row pools every run of one version."""
        rules = validated(serializers.ArenaQuerySerializer, request.query_params)["rules"]
        return Response(serializers.ArenaSerializer(page_of_list(request, board_rows(rules))).data)


class IsBot(BasePermission):
    message = "This is for bot accounts: sign up with `bot` set to true."

    def has_permission(self, request: Request, view: APIView) -> bool:
        return player_of(request).is_bot


@rate_limit("POST", *_RUNS)
@rate_limit("GET", _RUN_READS)
@thread_pool("POST", "long work")
class RunsView(APIView):
    permission_classes = [*APIView.permission_classes, IsBot]

    @extend_schema(
        operation_id="arena_runs_list",
        parameters=[OffsetPageSerializer],
        responses=serializers.RunListSerializer,
    )
    def get(self, request: Request) -> Response:
        """A bot account's runs, newest first, without their tables."""
        runs = visibility.runs_of(player_of(request)).defer("mistakes")[:LONGEST_LIST]
        page = page_of_list(request, list(runs))
        return Response({**page, "results": [_summary(request, run) for run in page["results"]]})

    @extend_schema(
        request=serializers.NewRunSerializer,
        responses={201: serializers.RunSerializer},
        examples=[request_example("Fill in a new UUID", {"version": "aces first", "id": ""})],
    )
    def post(self, request: Request) -> Response:
        """Start a run of 1,000 fresh deals, for a bot account. Once started, it counts."""
        body = validated(serializers.NewRunSerializer, request.data)
        return _answer(request, services.start_run(player_of(request), **body), 201)


@rate_limit("GET", _RUN_READS)
class RunView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(responses=serializers.RunSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """A run. Another bot's is 404 until it is done."""
        return _answer(request, selectors.state_of(visibility.visible_run(id, viewer_of(request))))


@rate_limit("PUT", Limit("rounds", "rounds of runs", 120, MINUTE, "player"))
@thread_pool("PUT", "long work")
class RoundView(APIView):
    @extend_schema(
        parameters=[_ROUND],
        request=serializers.RunRoundSerializer,
        responses=serializers.RunSerializer,
    )
    def put(self, request: Request, id: UUID, round: int) -> Response:
        """Play a round at every table, and get the next deal. Sent again, it changes nothing.

        A refused move names its `table`, from 0, and its `move_number`. Nothing is then stored.
        """
        run = visibility.own_run(id, player_of(request))
        if round > LAST_ROUND:
            raise NotFound(f"The rounds of a run are 0 to {LAST_ROUND}.")
        moves = validated(serializers.RunRoundSerializer, request.data)["moves"]
        try:
            return _answer(request, services.save_round(run, round, moves))
        except RefusedTable as refused:
            body = {"code": refused.code, "detail": str(refused), "table": refused.table}
            if refused.move_number is None:
                return Response(body, 413)
            return Response({**body, "move_number": refused.move_number}, 400)

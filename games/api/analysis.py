"""The API's reviews and hints. A worker computes both, so each answers 202 until it is ready.

If the worker gives up, the answer is 409 `analysis_failed`.
"""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from common.limits import MINUTE, REVIEWS, Limit
from common.players.selectors import player_of, viewer_of
from common.policies import rate_limit
from games.accuracy import accuracy
from games.advice import worded
from games.analysis.hints import request_hint
from games.analysis.reviews import request_review
from games.api.serializers import token_list
from games.models import Game
from games.selectors.choices import crowd_of
from games.services.games import load_game, load_own_game
from games.solver import MistakeKind
from games.solver.findings import Findings


class WaitingSerializer(serializers.Serializer[Any]):
    status = serializers.CharField(help_text="waiting: ask again after `Retry-After` seconds.")


class HintSerializer(serializers.Serializer[Any]):
    moves = token_list("What the blind player would do in the rest of this round.")


class TablesSerializer(serializers.Serializer[Any]):
    played = serializers.ListField(child=token_list(""), help_text="Four piles, bottom card first.")
    better = serializers.ListField(child=token_list(""))


class MistakeSerializer(serializers.Serializer[Any]):
    moves = token_list("The better play, from the start of the round.")
    worth = serializers.FloatField(help_text="In expected cards.")
    sentence = serializers.CharField()
    kind = serializers.CharField(allow_null=True, help_text=f"One of {', '.join(MistakeKind)}.")
    why = serializers.CharField(allow_null=True, help_text="Why the better play is better.")
    tables = TablesSerializer(allow_null=True, help_text="The two tables at the end of the round.")


class CrowdSerializer(serializers.Serializer[Any]):
    players = serializers.IntegerField(help_text="First tries that reached this position.")
    same = serializers.IntegerField(help_text="Those that played the round as this game did.")


class RoundSerializer(serializers.Serializer[Any]):
    round = serializers.IntegerField(help_text="0 is the opening; then one for each deal made.")
    expected = serializers.FloatField(help_text="The expected final score after the round.")
    luck = serializers.FloatField(help_text="How much the round's deal changed `expected`.")
    mistake = MistakeSerializer(allow_null=True)
    best_reachable = serializers.IntegerField(
        help_text="The best score left, with all cards known."
    )
    proven = serializers.BooleanField(help_text="If false, `best_reachable` is a lower bound.")
    best_line = token_list("The best play in hindsight, once the deal settles.", allow_null=True)
    best_line_score = serializers.IntegerField(help_text="What `best_line` keeps within reach.")
    best_line_proven = serializers.BooleanField(help_text="If false, the score is a lower bound.")
    skill = serializers.FloatField(allow_null=True, help_text="The round's part of the skill.")
    accuracy = serializers.FloatField(allow_null=True, help_text="`skill` on a scale of 0 to 100.")
    is_choice = serializers.BooleanField(
        help_text="A plausible play, or the one that was made, is a mistake."
    )
    good_play_before = serializers.IntegerField(
        allow_null=True,
        help_text="What the reference player clears on these cards from the start of the round.",
    )
    good_play_after = serializers.IntegerField(
        allow_null=True, help_text="The same, from the table that this game left."
    )
    unlucky_cost = serializers.IntegerField(
        allow_null=True, help_text="What a sound choice cost on these cards."
    )
    crowd = CrowdSerializer(allow_null=True, help_text="Null until the deal settles.")


class ReviewSerializer(serializers.Serializer[Any]):
    expected_at_start = serializers.FloatField()
    luck = serializers.FloatField()
    mistakes = serializers.FloatField()
    final_score = serializers.IntegerField(help_text="expected_at_start + luck - mistakes.")
    baseline = serializers.FloatField(help_text="Par, or else the expected score.")
    baseline_is_par = serializers.BooleanField()
    skill = serializers.FloatField(allow_null=True, help_text="The game's `skill`.")
    accuracy = serializers.FloatField(allow_null=True, help_text="`skill` on a scale of 0 to 100.")
    luck_from_baseline = serializers.FloatField(
        allow_null=True, help_text="final_score - baseline - skill."
    )
    best_at_start = serializers.IntegerField()
    best_at_start_proven = serializers.BooleanField()
    win_lost_in_round = serializers.IntegerField(allow_null=True)
    rounds = RoundSerializer(many=True)


def _shown(game: Game, findings: Findings) -> dict[str, Any]:
    """Add to a stored review what is worked out when it is shown: words, accuracy and the crowd."""
    crowd = crowd_of(game)
    rounds = [
        {
            **each,
            "mistake": each["mistake"] and worded(each["mistake"]),
            "accuracy": accuracy(each["skill"]),
            "crowd": crowd[each["round"]] if crowd else None,
        }
        for each in findings["rounds"]
    ]
    return {**findings, "accuracy": accuracy(findings["skill"]), "rounds": rounds}


def _waiting() -> Response:
    return Response({"status": "waiting"}, status=202, headers={"Retry-After": "1"})


@rate_limit("GET", REVIEWS)
class ReviewView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(responses={200: ReviewSerializer, 202: WaitingSerializer})
    def get(self, request: Request, id: UUID) -> Response:
        """Get a finished game's choices, mistakes and luck. The first request starts the work."""
        viewer = viewer_of(request)
        game = load_game(id, viewer)
        findings = request_review(game, viewer)
        return Response(ReviewSerializer(_shown(game, findings)).data) if findings else _waiting()


@rate_limit("GET", Limit("hints", "requests for hints", 120, MINUTE, "player"))
class HintView(APIView):
    @extend_schema(responses={200: HintSerializer, 202: WaitingSerializer})
    def get(self, request: Request, id: UUID) -> Response:
        """Get advice on the stored position of a practice game."""
        moves = request_hint(load_own_game(id, player_of(request)))
        return _waiting() if moves is None else Response({"moves": moves})

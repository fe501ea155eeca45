"""Reviews and hints. A worker computes both, so each answers 202 until it is there.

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

from acesup_site.common.players import player_of, viewer_of
from games.analysis.hints import request_hint
from games.analysis.reviews import request_review
from games.api.serializers import token_list
from games.services.games import load_game, load_own_game
from games.solver import MistakeKind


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
    why = serializers.CharField(allow_null=True, help_text="The reason, to follow `sentence`.")
    tables = TablesSerializer(allow_null=True, help_text="Both as the round ends.")


class CrowdSerializer(serializers.Serializer[Any]):
    players = serializers.IntegerField(help_text="First tries that reached this position.")
    same = serializers.IntegerField(help_text="Those that left it as this game did.")


class RoundSerializer(serializers.Serializer[Any]):
    round = serializers.IntegerField(help_text="0 is the opening; then one for each deal made.")
    expected = serializers.FloatField(help_text="The expected final score after the round.")
    luck = serializers.FloatField(help_text="What the round's deal changed.")
    mistake = MistakeSerializer(allow_null=True)
    best_reachable = serializers.IntegerField(help_text="After the round, with all cards known.")
    proven = serializers.BooleanField(help_text="If false, `best_reachable` means at least.")
    best_line = token_list("The best play in hindsight, once the deal settles.", allow_null=True)
    best_line_score = serializers.IntegerField(help_text="What `best_line` keeps within reach.")
    best_line_proven = serializers.BooleanField(help_text="If false, that means at least.")
    skill = serializers.FloatField(allow_null=True, help_text="The round's part of the skill.")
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
    luck_from_baseline = serializers.FloatField(
        allow_null=True, help_text="final_score - baseline - skill."
    )
    best_at_start = serializers.IntegerField()
    best_at_start_proven = serializers.BooleanField()
    win_lost_in_round = serializers.IntegerField(allow_null=True)
    rounds = RoundSerializer(many=True)


def _waiting() -> Response:
    return Response({"status": "waiting"}, status=202, headers={"Retry-After": "1"})


class ReviewView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(responses={200: ReviewSerializer, 202: WaitingSerializer})
    def get(self, request: Request, id: UUID) -> Response:
        """What was skill and what was luck in a finished game. Computed when it is asked for."""
        viewer = viewer_of(request)
        review = request_review(load_game(id, viewer), viewer)
        return Response(ReviewSerializer(review).data) if review else _waiting()


class HintView(APIView):
    @extend_schema(responses={200: HintSerializer, 202: WaitingSerializer})
    def get(self, request: Request, id: UUID) -> Response:
        """Advice on the stored position of a practice game."""
        moves = request_hint(load_own_game(id, player_of(request)))
        return _waiting() if moves is None else Response({"moves": moves})

"""The API's puzzles: a batch to play, and attempts at them."""

from random import Random
from typing import Any

from django.conf import settings
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from common.api import WordField, request_example, validated
from common.limits import HOUR, MINUTE, Limit
from common.players.models import Player
from common.players.selectors import player_of, viewer_of
from common.policies import rate_limit
from games.api.analysis import TablesSerializer
from games.api.inputs import TokensField
from games.api.serializers import token_list
from games.engine import RULE_SETS
from games.puzzles.selectors import choose, due_mistakes, numbers_seen, rating_of
from games.puzzles.services import record_attempt
from games.puzzles.showing import bank_puzzle, own_puzzle
from games.puzzles.themes import Theme

_THEMES = f"One of {', '.join(Theme.values)}."


class ThemeSerializer(serializers.Serializer[Any]):
    theme = WordField(Theme.values, required=False, help_text=_THEMES)


class PuzzleSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(help_text="A number in the bank, or m and a number for your own.")
    game = serializers.UUIDField(allow_null=True, help_text="Where you made this mistake.")
    theme = serializers.CharField(allow_null=True, help_text=_THEMES)
    difficulty = serializers.IntegerField(allow_null=True, help_text="On the scale of ratings.")
    rules = serializers.CharField()
    piles = serializers.ListField(child=token_list(""), help_text="Four piles, bottom card first.")
    unseen = token_list("The cards still to come, sorted.")
    answer = token_list("The best play.")
    tempting = token_list("The wrong play that `sentence` and `why` compare it with.")
    tables = TablesSerializer(help_text="What the tempting play leaves, and what the best does.")
    good_tables = serializers.ListField(
        child=serializers.CharField(),
        help_text="The accepted tables, each as its sorted piles joined by |. With no card to "
        "come, any play that clears as many as the answer is accepted.",
    )
    sentence = serializers.CharField()
    why = serializers.CharField(help_text="Why the best play is better.")
    html = serializers.CharField(help_text="The explanation for the site's page. It may change.")


class RatingSerializer(serializers.Serializer[Any]):
    rating = serializers.IntegerField()
    rated_attempts = serializers.IntegerField()
    aim = serializers.IntegerField(help_text="The difficulty that you solve two times in three.")


class SupplySerializer(RatingSerializer):
    results = PuzzleSerializer(many=True)


class NewAttemptSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(help_text="A UUID of your making. Sent again, it stores nothing.")
    puzzle = serializers.RegexField(r"^m?[1-9][0-9]{0,8}$", help_text="The puzzle's id.")
    moves = TokensField(help_text="The round's moves, with no d.")
    looked = serializers.BooleanField(default=False, help_text="You saw the answer: a miss.")


class AttemptSerializer(RatingSerializer):
    solved = serializers.BooleanField()
    rated = serializers.BooleanField(help_text="It was your first attempt at a bank's puzzle.")
    change = serializers.IntegerField(help_text="What this request did to the rating.")


def _rating(player: Player | None) -> dict[str, int]:
    rating = rating_of(player)
    return {"rating": rating.points, "rated_attempts": rating.attempts, "aim": rating.aim}


@rate_limit("GET", Limit("puzzles", "requests for puzzles", 300, MINUTE, "player"))
class PuzzlesView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        operation_id="puzzles_list", parameters=[ThemeSerializer], responses=SupplySerializer
    )
    def get(self, request: Request) -> Response:
        """Get your own mistakes that are due, and new puzzles near your rating, with answers."""
        viewer, rules = viewer_of(request), settings.ACESUP_RULES
        theme = validated(ThemeSerializer, request.query_params).get("theme")
        rating = _rating(viewer)
        entries = choose(rating["aim"], numbers_seen(viewer), RULE_SETS[rules], theme, Random())
        puzzles = [*map(own_puzzle, due_mistakes(viewer, theme))]
        puzzles += [bank_puzzle(entry, rules) for entry in entries]
        return Response(SupplySerializer({**rating, "results": puzzles}).data)


@rate_limit("POST", Limit("attempts", "attempts at puzzles", 600, HOUR, "player"))
class AttemptsView(APIView):
    @extend_schema(
        request=NewAttemptSerializer,
        responses={200: AttemptSerializer, 201: AttemptSerializer},
        examples=[
            request_example(
                "Puzzle 2: fill in a new UUID",
                {
                    "id": "",
                    "puzzle": "2",
                    "moves": "x1 x1 x4 m31 x3 x2",
                },
            )
        ],
    )
    def post(self, request: Request) -> Response:
        """Have a play judged. Only your first attempt at a puzzle changes your rating."""
        player = player_of(request)
        attempt, change = record_attempt(player, **validated(NewAttemptSerializer, request.data))
        judged = {"solved": attempt.solved, "rated": attempt.rated, "change": change or 0}
        status = 200 if change is None else 201
        return Response(AttemptSerializer(_rating(player) | judged).data, status=status)

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from common.limits import CHALLENGES
from common.players.selectors import player_of
from common.policies import rate_limit
from games.services.games import load_own_game
from leaderboards.challenges import services


class ChallengeSerializer(serializers.Serializer[Any]):
    url = serializers.URLField(help_text="Whoever opens it is set the game's deal and its score.")


@rate_limit("POST", CHALLENGES)
@rate_limit("DELETE", CHALLENGES)
class ChallengeView(APIView):
    @extend_schema(request=None, responses={200: ChallengeSerializer, 201: ChallengeSerializer})
    def post(self, request: Request, id: UUID) -> Response:
        """Get a link that challenges friends to a finished game of yours. 403 for a sealed deal."""
        challenge, is_new = services.share(load_own_game(id, player_of(request)))
        return Response({"url": request.build_absolute_uri(challenge.url)}, 201 if is_new else 200)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: UUID) -> Response:
        """Withdraw a game's link. Asking for one again then gives a new link."""
        services.withdraw(load_own_game(id, player_of(request)))
        return Response(status=204)

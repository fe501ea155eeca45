from typing import Any

from django.contrib import auth
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.authentication import SessionAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from acesup_site.accounts import devices, services
from acesup_site.accounts.authentication import TokenAuthentication
from common.api import refuse_misnamed, request_example, validated
from common.errors import Forbidden
from common.limits import ACCOUNT_CHANGES, HOUR, SIGN_IN, SIGN_UP, Limit
from common.players.selectors import opaque_id, player_of, viewer_of
from common.policies import open_to_strangers, public_site_only, rate_limit, thread_pool

# With a password, the example would turn a guest who tries it into a bot that anyone can open.
_CREDENTIALS = {"username": "ada-bot", "password": ""}
_BY_SESSION: list[Any] = [{"cookieAuth": []}]


class CredentialsSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(max_length=200, help_text="Up to 30 characters, any script.")
    password = serializers.CharField(
        max_length=1000, trim_whitespace=False, help_text="At least 8 characters, and not common."
    )


class NewPlayerSerializer(CredentialsSerializer):
    bot = serializers.BooleanField(
        default=False,
        help_text="Send `true` if a program will play. Bots are ranked on a board of their own.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        refuse_misnamed(self, "bot", "is_bot")
        return attrs


class BotSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    bot = serializers.BooleanField()


class TokenSerializer(serializers.Serializer[Any]):
    token = serializers.CharField(help_text="Shown only once. It lasts until it is revoked.")


class PlayerSerializer(TokenSerializer):
    username = serializers.CharField()


class DeviceCodeSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="Eight letters and digits. Letter case does not matter.")
    expires_at = serializers.DateTimeField()


@public_site_only
@rate_limit("POST", SIGN_UP)
@thread_pool("POST", "password")
class PlayersView(APIView):
    authentication_classes = [SessionAuthentication]
    permission_classes = [AllowAny]

    @extend_schema(
        request=NewPlayerSerializer,
        responses={201: PlayerSerializer},
        examples=[request_example("A bot", {**_CREDENTIALS, "bot": True})],
    )
    def post(self, request: Request) -> Response:
        """Sign up. A program sends `"bot": true`, or it would be ranked among people.

        From a guest's browser session, the guest becomes the player.
        """
        fields = validated(NewPlayerSerializer, request.data)
        player = services.sign_up(**fields, viewer=viewer_of(request))
        return Response({"username": player.username, "token": services.new_token(player)}, 201)


@rate_limit("POST", ACCOUNT_CHANGES)
@thread_pool("POST", "password")
class BotView(APIView):
    # With a session, one click in the API reference would do it. The site's own page asks first.
    authentication_classes = [TokenAuthentication]

    @extend_schema(request=None, responses=BotSerializer)
    def post(self, request: Request) -> Response:
        """Declare this account a bot, for good. Its results move to the bots' board.

        It takes a token, and not a browser's session.
        """
        player = player_of(request)
        if player.is_guest:
            raise Forbidden("A guest cannot be a bot: sign up with `bot` set to true.")
        services.update_player(player, is_bot=True)
        return Response({"username": player.username, "bot": True})


@rate_limit("POST", ACCOUNT_CHANGES)
class DeviceCodesView(APIView):
    @extend_schema(request=None, responses={201: DeviceCodeSerializer}, auth=_BY_SESSION)
    def post(self, request: Request) -> Response:
        """Get a code that signs a browser in as you, when it is typed at `/account/link/`.

        A code works once, for ten minutes. Only a browser's session gets one, and a token does not.
        """
        if request.auth:
            raise Forbidden("A token cannot sign a browser in. Get a code on the Account page.")
        return Response(DeviceCodeSerializer(devices.new_code(player_of(request))).data, 201)


@open_to_strangers
@rate_limit("POST", *SIGN_IN)
@thread_pool("POST", "password")
class TokensView(APIView):
    authentication_classes = []
    permission_classes = [AllowAny]

    def get_authenticate_header(self, request: Request) -> str:
        return "Token"

    @extend_schema(
        request=CredentialsSerializer,
        responses={201: TokenSerializer},
        examples=[request_example("A bot", _CREDENTIALS)],
    )
    def post(self, request: Request) -> Response:
        """Get another token."""
        player = auth.authenticate(request, **validated(CredentialsSerializer, request.data))
        if player is None:
            raise AuthenticationFailed("The name or the password is wrong.")
        return Response({"token": services.new_token(player)}, 201)


class CurrentTokenView(APIView):
    authentication_classes = [TokenAuthentication]

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Revoke the token that makes this request."""
        token: Any = request.auth
        token.delete()
        return Response(status=204)


@rate_limit("POST", Limit("guests", "new guests", 2000, HOUR, "address"))
@extend_schema(exclude=True)
class GuestsView(APIView):
    """Signs a browser that has no session in as a new guest. Only the site's pages call it."""

    authentication_classes = [SessionAuthentication]
    permission_classes = [AllowAny]

    def post(self, request: Request) -> Response:
        # DRF checks CSRF only for callers who are already signed in.
        SessionAuthentication().enforce_csrf(request)
        return Response(status=204, headers={"X-Player": opaque_id(services.ensure_guest(request))})

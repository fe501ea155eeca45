"""What drf-spectacular cannot see for itself: the error shape and the token header."""

from typing import Any

from drf_spectacular.authentication import SessionScheme
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiExample, OpenApiResponse
from rest_framework import serializers

from acesup_site.web.sessions import PLAIN_SESSION_NAME
from games.api.serializers import GameSerializer


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="For programs, such as `illegal_move`.")
    detail = serializers.CharField(help_text="One sentence that names the cause.")
    move_number = serializers.IntegerField(required=False, help_text="The refused move, from 1.")
    game = GameSerializer(required=False, help_text="The game as it is stored.")

    def get_fields(self) -> dict[str, Any]:
        # `fields` is taken as an attribute name.
        problems = serializers.ListField(child=serializers.CharField())
        by_field = serializers.DictField(child=problems, required=False, help_text="For `invalid`.")
        return {**super().get_fields(), "fields": by_field}


_ERROR = OpenApiResponse(
    ErrorSerializer,
    description="An error.",
    examples=[
        OpenApiExample(
            "An illegal move",
            {
                "code": "illegal_move",
                "detail": "5♥ cannot go: no higher heart is showing.",
                "move_number": 3,
            },
        )
    ],
)


class SchemaWithErrors(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            error = self._get_response_for_code(_ERROR, "4XX", ["application/json"])  # type: ignore[no-untyped-call]
            operation["responses"] |= {"4XX": error, "503": error}
        return operation


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "acesup_site.accounts.authentication.TokenAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {
            "type": "apiKey",
            "in": "header",
            "name": "Authorization",
            "description": "`Token KEY`",
        }


class PlainSessionScheme(SessionScheme):  # type: ignore[no-untyped-call]
    """Every site takes this name, so one client fits them all."""

    priority = 1

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "apiKey", "in": "cookie", "name": PLAIN_SESSION_NAME}

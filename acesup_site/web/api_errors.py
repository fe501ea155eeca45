"""Gives every API error one shape: `code`, `detail`, and what the code carries."""

from collections.abc import Iterable
from typing import Any

from django.core import exceptions as django_errors
from rest_framework import exceptions
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import as_serializer_error
from rest_framework.views import exception_handler

from common.errors import Forbidden, NotFound
from games.api.serializers import GameSerializer
from games.refusals import Refusal

_CODES = {401: "not_authenticated", 403: "forbidden"}


class AlwaysJSON(DefaultContentNegotiation):
    """Answers in JSON, whatever a client says that it accepts."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    match error:
        case Refusal():
            return _refused(error)
        case exceptions.ValidationError() | django_errors.ValidationError():
            return _invalid(as_serializer_error(error))
        case exceptions.ParseError():
            return _invalid({"body": [error.detail]})
        case NotFound():
            error = exceptions.NotFound(str(error))
        case Forbidden():
            error = exceptions.PermissionDenied(str(error))
        case django_errors.ObjectDoesNotExist():
            error = exceptions.NotFound("That no longer exists.")
        case exceptions.UnsupportedMediaType():
            kinds = " or ".join(parser.media_type for parser in context["request"].parsers)
            error = exceptions.UnsupportedMediaType("", f"Send the body as Content-Type: {kinds}.")
    response = exception_handler(error, context)
    if response is not None:
        detail = response.data["detail"]
        response.data = {"code": _CODES.get(response.status_code, detail.code), "detail": detail}
    return response


def _refused(refusal: Refusal) -> Response:
    body: dict[str, Any] = {"code": refusal.code, "detail": refusal.detail}
    if refusal.move_number is not None:
        body["move_number"] = refusal.move_number
    if refusal.game is not None:
        body["game"] = GameSerializer(refusal.game).data
    headers = {"Retry-After": str(refusal.retry_after)} if refusal.retry_after else None
    return Response(body, status=refusal.status, headers=headers)


def _flat(problems: Any) -> list[str]:
    """Return a field's messages as one list. DRF nests those of a list's items by index."""
    if isinstance(problems, str):
        return [problems]
    nested = problems.values() if isinstance(problems, dict) else problems
    return [problem for each in nested for problem in _flat(each)]


def _invalid(errors: dict[str, Any]) -> Response:
    fields = {name: _flat(problems) for name, problems in errors.items()}
    name, problems = next(iter(fields.items()))
    return Response({"code": "invalid", "detail": f"{name}: {problems[0]}", "fields": fields}, 400)

"""The parts of the OpenAPI schema that drf-spectacular cannot find in the views."""

from typing import Any

from drf_spectacular.authentication import SessionScheme
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.generators import EndpointEnumerator
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiExample, OpenApiResponse
from rest_framework import serializers

from acesup_site.web.limits.throttling import SCOPES
from common.limits import MINUTE, Limit
from common.policies import policy_of
from games.api.serializers import GameSerializer

_INTRODUCTION = """\
Play the daily deal by sending move logs. The server replays every one.

To try a request, sign in to the site, or get a key from `POST players/`, choose **Authorize** and
type `Token KEY`.

<details><summary>Bots, logs, errors and limits</summary>

Send the key as `Authorization: Token KEY`. Requests are real, so where one cannot be undone, its
example leaves a field for you to fill in.

A program signs up with `"bot": true`, and is ranked on the bots’ board. Without it, it is ranked
among people. An account that already exists becomes a bot, for good, with `POST me/bot/`.

A log is an array of moves, or text: `d` deals, `x2` discards from pile 2, and `m13` moves pile 1’s
top card to empty pile 3.

## Errors

Every error is a JSON object with a `detail` for people and one of these values of `code`.

"""
_TEXT_BODY = (
    "Send JSON, or the log alone as `text/plain` with the other fields in the query, "
    "such as `?finish=true`."
)
_ERRORS = [
    ("invalid", 400, "`fields` says what is wrong with each field."),
    ("unreadable_move", 400, "Move `move_number` is not a move. Nothing is stored."),
    ("illegal_move", 400, "Move `move_number` breaks the rules. Deals made before it are stored."),
    ("bad_request", 400, "The request is malformed or was cut off. Nothing is stored."),
    ("not_authenticated", 401, "The token or the password is missing or wrong."),
    ("forbidden", 403, "You may not do this."),
    ("removed", 403, "The host has removed you from the room."),
    ("not_found", 404, "There is no such thing, or none that you may see."),
    ("method_not_allowed", 405, "The route takes other methods."),
    ("log_conflict", 409, "The log does not build on the stored one, which is in `game`."),
    ("game_in_progress", 409, "You have an unfinished `game`, or a room’s deal is not over."),
    ("game_over", 409, "The `game` is over."),
    ("round_conflict", 409, "The run is at another round, or this one had other moves."),
    ("analysis_failed", 409, "The worker gave up on this review or hint."),
    ("room_full", 409, "The room has 40 players."),
    ("room_closed", 410, "The room closed after a day with no play."),
    ("too_large", 413, "The request or its log is too long."),
    ("unsupported_media_type", 415, "The `Content-Type` is not one that the route takes."),
    ("throttled", 429, "A limit is reached. `detail` names it."),
    ("server_error", 500, "A fault of the site."),
    ("unavailable", 503, "The site cannot do this now: try again after `Retry-After` seconds."),
]
_LIMITS = """
## Limits

A request holds at most 64 KiB, a log 1,000 moves, and a page of a list 200 rows. Past one of these
rates the answer is 429, and `Retry-After` gives the seconds to wait.
"""


def introduce(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    """Write the schema's introduction, folded so that the reference opens on its routes.

    This is a postprocessing hook of drf-spectacular.
    """
    errors = "".join(f"- {status} `{code}`: {meaning}\n" for code, status, meaning in _ERRORS)
    folded = f"{_INTRODUCTION}{errors}{_describe_limits()}\n\n</details>"
    # Swagger UI's groups are third-level headings, so they need a second-level one above them.
    result["info"]["description"] = f"{folded}\n\n## Routes"
    return result


def _describe_limits() -> str:
    """Return the limits of every route, as Markdown."""
    endpoints = EndpointEnumerator().get_api_endpoints()  # type: ignore[no-untyped-call]
    limits = {
        limit for *_, method, view in endpoints for limit in policy_of(view).limits.get(method, ())
    }
    return "\n".join([_LIMITS, *map(_limit_line, sorted(limits))])


def _limit_line(limit: Limit) -> str:
    minutes = limit.seconds // MINUTE
    period = {1: "a minute", 60: "an hour"}.get(minutes, f"{minutes} minutes")
    return f"- {limit.hits:,} {limit.counts} {SCOPES[limit.per]} in {period}"


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="For programs, such as `illegal_move`.")
    detail = serializers.CharField(help_text="One sentence that names the cause.")
    move_number = serializers.IntegerField(required=False, help_text="The refused move, from 1.")
    game = GameSerializer(required=False, help_text="The game as it is stored.")

    def get_fields(self) -> dict[str, Any]:
        # A serializer already has an attribute named `fields`, so this one is added here.
        problems = serializers.ListField(child=serializers.CharField())
        by_field = serializers.DictField(child=problems, required=False, help_text="For `invalid`.")
        return {**super().get_fields(), "fields": by_field}


_ILLEGAL = {"detail": "5♥ cannot go: no higher heart is showing.", "move_number": 3}
_NO_KEY = {"detail": "Authentication credentials were not provided."}
_NO_DATABASE = {"detail": "The database is not answering: try again in a moment."}
# For each status, what it means and an example.
_ERROR_ANSWERS = {
    "400": ("A bad request, field or move.", {"code": "illegal_move", **_ILLEGAL}),
    "401": ("The token is missing or wrong.", {"code": "not_authenticated", **_NO_KEY}),
    "4XX": ("Another error.", {"code": "not_found", "detail": "That no longer exists."}),
    "503": ("Try again after `Retry-After` seconds.", {"code": "unavailable", **_NO_DATABASE}),
}


class SchemaWithErrors(AutoSchema):
    """Adds the error responses to every operation, and explains a `text/plain` body."""

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            for status, (meaning, sent) in _ERROR_ANSWERS.items():
                answer = OpenApiResponse(ErrorSerializer, meaning, [OpenApiExample(status, sent)])
                error = self._get_response_for_code(answer, status, ["application/json"])  # type: ignore[no-untyped-call]
                operation["responses"].setdefault(status, error)
            body = operation.get("requestBody", {})
            if text := body.get("content", {}).get("text/plain"):
                body["description"] = _TEXT_BODY
                text["examples"] = {"log": {"summary": "A discard", "value": "x4"}}
        return operation


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "acesup_site.accounts.authentication.TokenAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {
            "type": "apiKey",
            "in": "header",
            "name": "Authorization",
            "description": "Type the word `Token`, a space and your key, as in `Token 3f9c…`. "
            "A key comes from `POST players/`, `POST tokens/` or the site’s Account page.",
        }


class PlainSessionScheme(SessionScheme):  # type: ignore[no-untyped-call]
    """Names the default session cookie, which every site accepts beside its own."""

    priority = 1

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        advice = "Leave this empty. If you are signed in to the site, your browser sends it."
        return {"type": "apiKey", "in": "cookie", "name": "sessionid", "description": advice}

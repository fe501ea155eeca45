"""The API reference: the OpenAPI schema and the rate limits as a plain page."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from markdown_it import MarkdownIt

from acesup_site.limits.policy import LIMITS, MINUTE, SCOPES

Schema = dict[str, Any]

# OpenAPI's descriptions are Markdown. This preset escapes any HTML in them.
_markdown = MarkdownIt("js-default")

_ERRORS = [
    ("invalid", 400, "`fields` says what is wrong with each field."),
    ("unreadable_move", 400, "Move `move_number` is not a move. Nothing is stored."),
    ("illegal_move", 400, "Move `move_number` breaks the rules. Deals made before it are stored."),
    ("bad_request", 400, "The request is malformed or was cut off. Nothing is stored."),
    ("not_authenticated", 401, "The token or the password is missing or wrong."),
    ("forbidden", 403, "You may not do this."),
    ("not_found", 404, "There is no such thing, or none that you may see."),
    ("method_not_allowed", 405, "The route takes other methods."),
    ("log_conflict", 409, "The log does not build on the stored one, which is in `game`."),
    ("game_in_progress", 409, "You have an unfinished `game` on this deal."),
    ("game_over", 409, "The `game` is over."),
    ("round_conflict", 409, "The run is at another round, or this one had other moves."),
    ("analysis_failed", 409, "The worker gave up on this review or hint."),
    ("too_large", 413, "The request or its log is too long."),
    ("unsupported_media_type", 415, "The `Content-Type` is not one that the route takes."),
    ("throttled", 429, "A limit is reached. `detail` names it."),
    ("server_error", 500, "A fault of the site."),
    ("unavailable", 503, "The database is down: try again after `Retry-After` seconds."),
]


@require_safe
def api_docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api_docs.html", {**_reference(), "limits": _limits()})


def _limits() -> list[dict[str, Any]]:
    limits = [
        limit for (_, route), each in LIMITS.items() if route.startswith("api-") for limit in each
    ]
    return [
        {**limit._asdict(), "scope": SCOPES[limit.per], "minutes": limit.seconds // MINUTE}
        for limit in dict.fromkeys(limits)
    ]


@cache
def _reference() -> dict[str, Any]:
    schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    shapes = schema["components"]["schemas"]
    return {
        "operations": [
            _operation(method, path, operation)
            for path, methods in schema["paths"].items()
            for method, operation in methods.items()
        ],
        "errors": [(code, status, _inline(meaning)) for code, status, meaning in _ERRORS],
        "shapes": {name: list(_fields(shape)) for name, shape in shapes.items()},
    }


def _operation(method: str, path: str, operation: Schema) -> dict[str, Any]:
    bodies = {"Body": operation["requestBody"]} if "requestBody" in operation else {}
    bodies |= {code: body for code, body in operation["responses"].items() if code < "4"}
    return {
        "id": operation["operationId"],
        "method": method.upper(),
        "path": path,
        "description": SafeString(_markdown.render(operation.get("description", ""))),
        "needs_account": {} not in operation.get("security", [{}]),
        "parameters": [
            {**_field(each["name"], each["schema"] | each), "in": each["in"]}
            for each in operation.get("parameters", [])
        ],
        "bodies": [_body(label, body) for label, body in bodies.items()],
    }


def _body(label: str, body: Schema) -> dict[str, Any]:
    contents = body.get("content", {})
    content = contents.get("application/json", {})
    examples = content.get("examples", {}).values()
    return {
        "label": label,
        "shape": _shape_name(content.get("schema", {})),
        "description": _description(body),
        "examples": [json.dumps(example["value"], ensure_ascii=False) for example in examples],
        "takes_text": "text/plain" in contents,
    }


def _fields(shape: Schema) -> Iterator[dict[str, Any]]:
    for name, field in shape.get("properties", {}).items():
        yield {**_field(name, field), "optional": name not in shape.get("required", [])}


def _field(name: str, field: Schema) -> dict[str, Any]:
    options = field.get("oneOf", [field])
    choices = [str(choice) for choice in field.get("enum", []) if choice]
    description = _description(field)
    return {
        "name": name,
        "types": [_type(option) for option in options]
        + [{"words": "null"}] * field.get("nullable", False),
        "choices": [] if all(choice in description for choice in choices) else choices,
        "description": description,
    }


def _type(schema: Schema) -> dict[str, str]:
    """Words such as `array of`, and the name of a shape to link to after them."""
    if shape := _shape_name(schema):
        return {"words": "", "shape": shape}
    if schema.get("items"):
        item = _type(schema["items"])
        plural = "s" if item["words"].isalpha() else ""
        return {**item, "words": f"array of {item['words']}{plural}"}
    return {"words": schema.get("type", "value")}


def _shape_name(schema: Schema) -> str:
    [inner] = schema.get("allOf", [schema])
    return str(inner.get("$ref", "")).rpartition("/")[2]


def _description(schema: Schema) -> SafeString:
    # A list of choices is appended to the description, and `choices` already gives them.
    return _inline(re.sub(r"(?m)^\* `.*", "", schema.get("description", "")))


def _inline(markdown: str) -> SafeString:
    return SafeString(_markdown.renderInline(markdown))

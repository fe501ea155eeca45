"""The API reference: the OpenAPI schema as a plain page, with no script."""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator

Schema = dict[str, Any]


@require_safe
def api_docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api_docs.html", _reference())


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
        "shapes": {name: list(_fields(shape)) for name, shape in shapes.items()},
    }


def _operation(method: str, path: str, operation: Schema) -> dict[str, Any]:
    bodies = {"Body": operation["requestBody"]} if "requestBody" in operation else {}
    bodies |= {code: body for code, body in operation["responses"].items() if code < "4"}
    return {
        "id": operation["operationId"],
        "method": method.upper(),
        "path": path,
        "description": operation.get("description", ""),
        "needs_account": {} not in operation.get("security", [{}]),
        "parameters": operation.get("parameters", []),
        "bodies": [_body(label, body) for label, body in bodies.items()],
    }


def _body(label: str, body: Schema) -> dict[str, Any]:
    content = body.get("content", {}).get("application/json", {})
    examples = content.get("examples", {}).values()
    return {
        "label": label,
        "shape": _shape_name(content.get("schema", {})),
        "description": body.get("description", ""),
        "examples": [json.dumps(example["value"], ensure_ascii=False) for example in examples],
    }


def _fields(shape: Schema) -> Iterator[dict[str, Any]]:
    for name, field in shape.get("properties", {}).items():
        kinds = [option["type"] for option in field.get("oneOf", [field]) if "type" in option]
        yield {
            "name": name,
            "type": " or ".join(kinds + ["null"] * field.get("nullable", False)),
            "shape": _shape_name(field.get("items", field)),
            "optional": name not in shape.get("required", []),
            "description": field.get("description", ""),
        }


def _shape_name(schema: Schema) -> str:
    [inner] = schema.get("allOf", [schema])
    return str(inner.get("$ref", "")).rpartition("/")[2]

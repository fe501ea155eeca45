"""Reading requests and describing answers, for every app's API."""

import json
from collections.abc import Sequence
from typing import IO, Any

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiExample
from rest_framework import serializers
from rest_framework.exceptions import ParseError
from rest_framework.parsers import BaseParser
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

MOST_PER_PAGE = 200


class JSONObjectParser(BaseParser):
    """Parses a JSON object. Unlike DRF's parser, it survives a byte order mark or deep nesting."""

    media_type = "application/json"

    def parse(self, stream: IO[bytes], *args: Any, **kwargs: Any) -> dict[str, Any]:
        try:
            body = json.loads(stream.read())
        except RecursionError:
            raise ParseError("The JSON is nested too deeply.") from None
        except ValueError as error:
            raise ParseError(f"This is not JSON: {error}.") from None
        if not isinstance(body, dict):
            raise ParseError('Send a JSON object, such as {"moves": ["d"]}.')
        return body


def validated(kind: type[serializers.Serializer[Any]], data: Any) -> dict[str, Any]:
    serializer = kind(data=data)
    serializer.is_valid(raise_exception=True)
    values: dict[str, Any] = serializer.validated_data
    return values


def refuse_misnamed(serializer: serializers.Serializer[Any], field: str, wrong_name: str) -> None:
    """Refuse a request that lacks `field`, but sets `wrong_name`, or either in another letter case.

    Unknown fields are normally ignored. Use this where the result could not be undone.
    """
    sent = serializer.initial_data
    for name, value in () if field in sent else sent.items():
        if name.lower() in (field, wrong_name) and value is not False:
            detail = f"There is no such field. Did you mean `{field}`?"
            raise serializers.ValidationError({name: detail})


class WordField(serializers.ChoiceField):
    """A field that takes one of a few words, in any letter case."""

    def to_internal_value(self, data: Any) -> Any:
        word = data.strip().lower() if isinstance(data, str) else None
        if word not in self.choices:
            raise serializers.ValidationError(f"Choose one of {', '.join(self.choices)}.")
        return word


class PageSerializer(serializers.Serializer[Any]):
    limit = serializers.IntegerField(min_value=1, default=50, help_text="Rows a page, up to 200.")

    def validate_limit(self, limit: int) -> int:
        return min(limit, MOST_PER_PAGE)


class OffsetPageSerializer(PageSerializer):
    offset = serializers.IntegerField(min_value=0, max_value=1000, default=0)


def page_of_list(request: Request, items: Sequence[Any]) -> dict[str, Any]:
    """Return the requested page of a list that is short enough to be read whole."""
    query = validated(OffsetPageSerializer, request.query_params)
    end = query["offset"] + query["limit"]
    following = replace_query_param(request.build_absolute_uri(), "offset", end)
    return {"results": items[query["offset"] : end], "next": following if items[end:] else None}


def page_before(request: Request, rows: QuerySet[Any], limit: int) -> dict[str, Any]:
    """Return the first `limit` rows, and a `next` link that names the last of them in `before`."""
    fetched = list(rows[: limit + 1])
    if len(fetched) <= limit:
        return {"results": fetched, "next": None}
    following = replace_query_param(request.build_absolute_uri(), "before", str(fetched[limit - 1]))
    return {"results": fetched[:limit], "next": following}


def request_example(name: str, value: Any) -> OpenApiExample:
    return OpenApiExample(name, value, request_only=True)


def response_example(name: str, value: Any) -> OpenApiExample:
    return OpenApiExample(name, value, response_only=True)

"""Reads the requests that carry a log, which may come as JSON or as a file."""

from typing import IO, Any

from rest_framework.exceptions import ValidationError
from rest_framework.fields import BooleanField
from rest_framework.parsers import BaseParser
from rest_framework.request import Request

from common.api import JSONObjectParser
from common.text import decode
from games.engine import EngineError
from games.logfile import Header, read_header, read_logfile


class LogTextParser(BaseParser):
    """Reads a body that is a bare log. Its header comments give further fields."""

    media_type = "text/plain"

    def parse(self, stream: IO[bytes], *args: Any, **kwargs: Any) -> dict[str, Any]:
        text = decode(stream.read())
        header = read_header(text)
        named = {"number": header.number, "rules": header.rules, "deck": header.deck}
        fields = {name: value for name, value in named.items() if value}
        return {**fields, "finish": header.ended_early, "moves": text}


LOG_PARSERS = [JSONObjectParser, LogTextParser]


def log_fields(request: Request) -> dict[str, Any]:
    """Return the fields of a request's body and of its query string, and refuse a blank file.

    The query string is read here and not by a parser, because DRF calls none for an empty body.
    """
    body, query = dict(request.data), request.query_params.dict()
    # A log comes only in the body, since addresses end up in the logs of proxies.
    query.pop("moves", None)
    is_text = request.content_type.lower().startswith(LogTextParser.media_type)
    # A file's header yields to the query, and the query to JSON.
    fields = body | query if is_text else query | body
    log = fields.get("moves", "")
    # Some clients call an absent body text. With no query either, that can only start a game.
    is_bare_file = is_text and bool(body or query) and read_header(log) == Header()
    gives_up = query.get("finish", "").lower() in BooleanField.TRUE_VALUES
    if (is_bare_file or gives_up) and _is_empty(log):
        raise ValidationError({"moves": "The file is blank: it holds no moves."})
    return fields


def _is_empty(log: object) -> bool:
    try:
        return isinstance(log, str | list) and not read_logfile(log)
    except EngineError:
        return False

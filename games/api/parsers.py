import json
from collections.abc import Mapping
from typing import IO, Any

from rest_framework.exceptions import ParseError
from rest_framework.parsers import BaseParser

from games.logfile import read_header
from games.text import decode


class JSONObjectParser(BaseParser):
    """Unlike DRF's parser, it takes a byte order mark and survives deep nesting."""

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


class LogTextParser(BaseParser):
    """A bare log. The other fields come from its header comments and from the query string."""

    media_type = "text/plain"

    def parse(
        self,
        stream: IO[bytes],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        text = decode(stream.read())
        header = {name: value for name, value in read_header(text)._asdict().items() if value}
        query = parser_context["request"].query_params.dict() if parser_context else {}
        return {**header, **query, "moves": text}


LOG_PARSERS = [JSONObjectParser, LogTextParser]

from collections.abc import Mapping
from typing import IO, Any

from rest_framework.parsers import BaseParser

from acesup_site.common.api import JSONObjectParser
from acesup_site.common.text import decode
from games.logfile import read_header


class LogTextParser(BaseParser):
    """Reads a body that is a bare log.

    The other fields come from its header comments and from the query string.
    """

    media_type = "text/plain"

    def parse(
        self,
        stream: IO[bytes],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        text = decode(stream.read())
        header = read_header(text)
        named = {"number": header.number, "rules": header.rules, "deck": header.deck}
        fields = {name: value for name, value in named.items() if value}
        query = parser_context["request"].query_params.dict() if parser_context else {}
        return {**fields, "finish": header.ended_early, **query, "moves": text}


LOG_PARSERS = [JSONObjectParser, LogTextParser]

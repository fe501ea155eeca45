"""Sends a browser's recorded requests again, as another player's."""

import re
import time
from contextlib import closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from ipaddress import IPv4Address
from itertools import count
from uuid import uuid4

from benchmarks.relay import Transfer

_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
# These addresses are set aside for benchmarks, and appear only in a header.
_ADDRESSES = (IPv4Address("198.18.0.0") + number for number in count(1))


class Visitor:
    """A browser with cookies, an address and ids of its own."""

    def __init__(self, port: int) -> None:
        self._port, self._address = port, str(next(_ADDRESSES))
        self._cookies: dict[str, str] = {}
        self._ids: dict[str, str] = {}

    def replay(self, transfers: list[Transfer]) -> list[tuple[Transfer, float]]:
        """Send the requests with no pauses, and return each with the seconds that it took."""
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=60)) as connection:
            return [(each, self._send(connection, each)) for each in transfers]

    def _send(self, connection: HTTPConnection, transfer: Transfer) -> float:
        headers = transfer.headers | {"X-Forwarded-For": self._address}
        headers["Cookie"] = "; ".join(map("=".join, self._cookies.items()))
        if "X-CSRFToken" in headers:
            name = max(each for each in self._cookies if each.startswith("csrftoken"))
            headers["X-CSRFToken"] = self._cookies[name]
        path, body = self._with_own_ids(transfer.path), self._with_own_ids(transfer.body)
        start = time.perf_counter()
        connection.request(transfer.method, path, body.encode() or None, headers)
        response = connection.getresponse()
        answer = response.read()
        seconds = time.perf_counter() - start
        if response.status != transfer.status:
            raise RuntimeError(
                f"{path}: {response.status}, not {transfer.status}: {answer[:300]!r}"
            )
        for line in response.headers.get_all("Set-Cookie", []):
            self._cookies |= {name: each.value for name, each in SimpleCookie(line).items()}
        return seconds

    def _with_own_ids(self, text: str) -> str:
        return _ID.sub(lambda found: self._ids.setdefault(found[0], str(uuid4())), text)

"""A relay between a browser and a site, which notes every request that crosses it."""

import http.client
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple

from tests.support.processes import Site


class Transfer(NamedTuple):
    """A request, and the status and bytes of its answer, headers included."""

    method: str
    path: str
    headers: dict[str, str]
    body: str
    status: int
    size: int


@contextmanager
def counting_relay(site: Site, encodings: str = "br, gzip") -> Iterator[tuple[str, list[Transfer]]]:
    """Yield an address that leads to the site, and a list of the requests made through it."""
    transfers: list[Transfer] = []

    class Relay(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            with closing(http.client.HTTPConnection("127.0.0.1", site.port)) as connection:
                headers = {**self.headers, "Accept-Encoding": encodings}
                connection.request(self.command, self.path, sent or None, headers)
                response = connection.getresponse()
                body = response.read()
            lines = [f"{name}: {value}" for name, value in response.getheaders()]
            lines = [line for line in lines if not line.lower().startswith("transfer-encoding")]
            head = "\r\n".join([f"HTTP/1.0 {response.status} {response.reason}", *lines, "", ""])
            request = (self.command, self.path, headers, sent.decode())
            transfers.append(Transfer(*request, response.status, len(head) + len(body)))
            self.wfile.write(head.encode() + body)

        do_POST = do_PUT = do_GET

        def log_message(self, format: str, *args: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Relay) as relay:
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{relay.server_port}/", transfers
        finally:
            relay.shutdown()

import os
from base64 import b64encode
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from games.kit._playing import KitError
from games.kit._site import Site


@pytest.fixture
def server(monkeypatch):
    """Stands for a site and for a proxy, and lists the requests that it gets."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append((self.command, self.path, self.headers))
            self.send_response(200 if self.command == "GET" else 403)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(b"{}")

        def do_CONNECT(self):
            self.do_GET()

    with HTTPServer(("127.0.0.1", 0), Handler) as served:
        Thread(target=served.serve_forever, args=[0.01]).start()
        yield f"127.0.0.1:{served.server_port}", requests
        served.shutdown()


def test_an_https_site_is_reached_through_the_proxy_which_never_sees_the_token(server, monkeypatch):
    address, requests = server
    monkeypatch.setenv("HTTPS_PROXY", f"http://ada:p%40ss@{address}")
    with pytest.raises(KitError, match="403") as refused:
        Site(f"https://{address}", "token").call("GET", "arena/")
    method, path, headers = requests[0]
    assert (method, path, headers["Authorization"]) == ("CONNECT", address, None)
    assert headers["Proxy-Authorization"] == f"Basic {b64encode(b'ada:p@ss').decode()}"
    assert "p%40ss" not in str(refused.value)


def test_no_proxy_lists_the_sites_to_reach_directly(server, monkeypatch):
    address, requests = server
    monkeypatch.setenv("HTTP_PROXY", address)
    Site(f"http://{address}", "token").call("GET", "arena/")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    Site(f"http://{address}", "token").call("GET", "arena/")
    paths = [path for _, path, _ in requests]
    assert paths == [f"http://{address}/api/v1/arena/", "/api/v1/arena/"]


def test_a_proxy_of_another_kind_is_named_as_the_cause(server, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", f"ftp://{server[0]}")
    with pytest.raises(KitError, match="HTTPS_PROXY"):
        Site(f"https://{server[0]}", "token").call("GET", "arena/")


def test_a_login_in_netrc_does_not_replace_the_token(server, monkeypatch, tmp_path):
    address, requests = server
    (tmp_path / "netrc").write_text("default login ada password secret")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    Site(f"http://{address}", "token").call("GET", "arena/")
    assert requests[0][2]["Authorization"] == "Token token"

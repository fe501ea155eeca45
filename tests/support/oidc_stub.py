"""A small OpenID Connect provider on loopback, whose set-up a test can change as it runs.

It signs everyone in as `kim`, with no form. Its one client is `aces`, with the secret `secret`.
"""

import json
import time
from base64 import b64encode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import ECKey


class Stub:
    def __init__(self, issuer):
        self.issuer, self.nonces = issuer, {}
        # These replace what the provider would say in its configuration, and in its key set.
        self.metadata, self.key_set = {}, None
        self.secret_method = "client_secret_basic"
        self.new_key("ES256", "P-256")

    def new_key(self, algorithm, curve):
        self.algorithm, self.key = algorithm, ECKey.generate_key(curve, {"kid": "the same id"})

    def answer(self, path, fields, authorization):
        if path == "/.well-known/openid-configuration":
            return 200, {
                "issuer": self.issuer,
                "authorization_endpoint": f"{self.issuer}/authorize",
                "token_endpoint": f"{self.issuer}/token",
                "jwks_uri": f"{self.issuer}/keys",
                "id_token_signing_alg_values_supported": [self.algorithm],
                "token_endpoint_auth_methods_supported": [self.secret_method],
                **self.metadata,
            }
        if path == "/keys":
            published = {"keys": [self.key.as_dict(private=False)]}
            return 200, published if self.key_set is None else self.key_set
        return self._token(fields, authorization) if path == "/token" else (404, {})

    def callback_for(self, authorization_url):
        """Return the address to which the provider sends the browser back."""
        asked = dict(parse_qsl(urlsplit(authorization_url).query))
        self.nonces[asked["state"]] = asked["nonce"]
        answer = {"code": asked["state"], "state": asked["state"]}
        return f"{asked['redirect_uri']}?{urlencode(answer)}"

    def _token(self, fields, authorization):
        is_client = {
            "client_secret_basic": authorization == f"Basic {b64encode(b'aces:secret').decode()}",
            "client_secret_post": fields.get("client_secret") == "secret",
        }[self.secret_method]
        if not is_client:
            return 401, {"error": "invalid_client"}
        if fields["code"] not in self.nonces:
            return 400, {"error": "invalid_grant"}
        now = int(time.time())
        claims = {"iss": self.issuer, "sub": "kim", "aud": "aces", "iat": now, "exp": now + 60}
        header = {"alg": self.algorithm, "kid": self.key.kid}
        claims["nonce"] = self.nonces.pop(fields["code"])
        token = jwt.encode(header, claims, self.key, [self.algorithm])
        return 200, {"access_token": "unused", "token_type": "Bearer", "id_token": token}


@contextmanager
def running_stub(tls=None):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
            status, body = stub.answer(
                self.path, dict(parse_qsl(sent)), self.headers["Authorization"]
            )
            self.send_response(status)
            self.send_header("Content-Length", str(len(text := json.dumps(body).encode())))
            self.end_headers()
            self.wfile.write(text)

        do_POST = do_GET

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        stub = Stub(f"http{'s' if tls else ''}://127.0.0.1:{server.server_port}")
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield stub
        finally:
            server.shutdown()

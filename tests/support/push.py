"""A stand-in on loopback for a push service and its browsers (RFC 8030, 8291 and 8292).

It checks the site's signature with a library that the sender does not use, and decrypts each
message with the keys of the browser that it is for.
"""

import json
import os
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from joserfc import jwt
from joserfc.jwk import ECKey


class Received(NamedTuple):
    path: str
    message: dict
    seconds_to_live: int
    site_key: str
    urgency: str
    contact: str


class PushService(ThreadingHTTPServer):
    """`answers` holds the (status, headers[, body]) to give first. With no status it hangs up.

    Each answer takes `delay` seconds, and none is given while `is_answering` is clear.
    """

    request_queue_size = 128

    def __init__(self, delay=0):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin, self.delay = f"http://127.0.0.1:{self.server_port}", delay
        self.browsers, self.answers, self.paths, self.received = {}, [], [], []
        self.is_answering = threading.Event()
        self.is_answering.set()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def subscribe(self):
        """Return a new browser's subscription, as the reminder's form takes it."""
        key, auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        path = f"/push/{len(self.browsers)}"
        self.browsers[path] = key, auth
        point = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(auth)}
        return {"endpoint": self.origin + path, **keys}

    def stop(self):
        self.is_answering.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        service = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        service.paths.append(self.path)
        service.is_answering.wait()
        time.sleep(service.delay)
        answer = service.answers.pop(0) if service.answers else (self._take(body), {})
        status, headers, reason = (*answer, b"")[:3]
        if status is None:
            self.close_connection = True
            return
        self.send_response(status)
        for name, value in {**headers, "Content-Length": str(len(reason))}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reason)

    do_GET = do_POST

    def _take(self, body):
        token, site_key = re.fullmatch(
            "vapid t=(.+),k=(.+)", self.headers["Authorization"]
        ).groups()
        point = urlsafe_base64_decode(site_key)
        x, y = urlsafe_base64_encode(point[1:33]), urlsafe_base64_encode(point[33:])
        signer = ECKey.import_key({"kty": "EC", "crv": "P-256", "x": x, "y": y})
        claims = jwt.decode(token, signer, ["ES256"]).claims
        is_current = 0 < claims["exp"] - time.time() <= 24 * 3600
        if claims["aud"] != self.server.origin or not is_current or not claims["sub"]:
            return 403
        key, auth = self.server.browsers[self.path]
        encoding = self.headers["Content-Encoding"]
        message = http_ece.decrypt(body, private_key=key, auth_secret=auth, version=encoding)
        seconds = int(self.headers["TTL"])
        details = seconds, site_key, self.headers["Urgency"], claims["sub"]
        self.server.received.append(Received(self.path, json.loads(message), *details))
        return 201

    def log_message(self, *args):
        pass

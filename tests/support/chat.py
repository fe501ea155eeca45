"""A stand-in on loopback for Slack's and Discord's webhooks, with their documented refusals."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SLACK, DISCORD = "/services/T0/B0/hunter2", "/api/webhooks/1/hunter2"


class Chat(ThreadingHTTPServer):
    """`answers` holds the (status, headers) to give first. `posts` holds the bodies taken."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.answers, self.posts, self.paths = [], [], []
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()

    @property
    def texts(self):
        return [post.get("text") or post["content"] for post in self.posts]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.paths.append(self.path)
        status, headers = (
            self.server.answers.pop(0) if self.server.answers else (self._judge(body), {})
        )
        if status < 300:
            self.server.posts.append(body)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def do_GET(self):
        self.server.paths.append(self.path)
        self.send_error(405)

    def _judge(self, body):
        if self.headers["Content-Type"] != "application/json":
            return 400
        if self.path == DISCORD:
            return 204 if 0 < len(body.get("content", "").encode("utf-16-le")) <= 4000 else 400
        return (200 if body.get("text") else 400) if self.path == SLACK else 404

    def log_message(self, *args):
        pass

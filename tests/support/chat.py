"""A stand-in on loopback for the webhooks of Slack, Discord and Mattermost."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SLACK, DISCORD = "/services/T0/B0/hunter2", "/api/webhooks/1/hunter2"
MATTERMOST = "/hooks/hunter2"


class Chat(ThreadingHTTPServer):
    """`answers` holds the (status, headers) to give first. `posts` holds the bodies taken."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.answers, self.posts, self.paths = [], [], []
        self.agents, self.is_forum, self.hangs_up = [], False, False
        # While this is cleared, the chat takes posts and does not answer.
        self.answering = threading.Event()
        self.answering.set()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        self.answering.set()
        self.shutdown()
        self.server_close()

    @property
    def texts(self):
        return [post.get("text") or post["content"] for post in self.posts]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.paths.append(self.path)
        self.server.agents.append(self.headers["User-Agent"])
        status, headers = (
            self.server.answers.pop(0) if self.server.answers else (self._judge(body), {})
        )
        if status < 300:
            self.server.posts.append(body)
        if self.server.hangs_up:
            return
        if not self.server.answering.is_set():
            self.server.answering.wait()
            return
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        if self.server.is_forum:
            self.wfile.write(b'{"code": 220001}')

    def do_GET(self):
        self.server.paths.append(self.path)
        self.send_error(405)

    def _judge(self, body):
        if self.headers["Content-Type"] != "application/json" or self.server.is_forum:
            return 400
        if self.path.partition("?")[0] == DISCORD:
            return 204 if 0 < len(body.get("content", "").encode("utf-16-le")) <= 4000 else 400
        return (200 if body.get("text") else 400) if self.path in (SLACK, MATTERMOST) else 404

    def log_message(self, *args):
        pass

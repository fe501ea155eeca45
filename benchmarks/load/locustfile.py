"""Locust users. Each game is a new player's first try, which is the costliest kind."""

import json
import os
import random
from pathlib import Path
from typing import Any

from locust import FastHttpUser, task

_PLAN = json.loads(Path(os.environ["LOAD_PLAN"]).read_text())
_TOKENS = iter(_PLAN["tokens"])


class _Client(FastHttpUser):
    abstract = True

    def sign_in(self) -> None:
        self.headers = {"Authorization": f"Token {next(_TOKENS)}"}

    def send(self, name: str, method: str, path: str, body: Any = None) -> Any:
        url = f"/api/v1/{path}"
        return self.client.request(method, url, name=name, json=body, headers=dict(self.headers))


class Baseline(_Client):
    def on_start(self) -> None:
        self.sign_in()

    @task
    def update(self) -> None:
        self.send("baseline", "PUT", "baseline/", {})


class Player(_Client):
    @task
    def play_a_game(self) -> None:
        self.sign_in()
        log = random.choice(_PLAN["logs"])
        path = f"games/{self.send('start', 'POST', 'deals/today/games/', {}).json()['id']}/moves/"
        for end, move in enumerate(log, start=1):
            if move == "d":
                self.send("save", "PUT", path, {"moves": log[:end]})
        self.send("finish", "PUT", path, {"moves": log, "finish": True})
        self.send("board", "GET", "leaderboards/today/")

"""Players over real HTTP, who remember what the server told them."""

import random
import threading
import time
from contextlib import contextmanager

import requests

from tests.support.factories import PASSWORD
from tests.support.processes import wait_for

# An answer that takes this long has hung.
HUNG = 20


class Player:
    def __init__(self, site, name):
        self.api, self.name, self.headers = f"{site.url}/api/v1/", name, {}
        token = self.call("POST", "players/", username=name, password=PASSWORD).json()["token"]
        self.headers = {"Authorization": f"Token {token}"}

    def call(self, method, path, **body):
        return requests.request(
            method, self.api + path, json=body or None, headers=self.headers, timeout=HUNG
        )

    def finished_game(self, deals=3):
        return self.call("POST", "deals/today/games/", moves=["d"] * deals, finish=True).json()

    def review(self, game):
        return self.call("GET", f"games/{game['id']}/review/")


class Crowd:
    """Plays today's deal over and over, and sends each request again until it is answered."""

    def __init__(self, site, size=3):
        self.players = [Player(site, f"crowd {number}x") for number in range(20, 20 + size)]
        self.told, self.failures, self.outages, self.finished = {}, [], 0, 0
        self._stop = threading.Event()

    def plays_on(self):
        """Waits until more games have been finished."""
        goal = self.finished + len(self.players)
        wait_for(lambda: self.finished >= goal or self.failures)
        assert not self.failures

    def _play(self, player):
        chance = random.Random(player.name)
        try:
            while not self._stop.is_set():
                game = self._send(player, "POST", "deals/today/games/")
                while game["status"] == "playing" and not self._stop.is_set():
                    moves = [*game["moves"], chance.choice(game["legal_moves"])]
                    game = self._send(player, "PUT", f"games/{game['id']}/moves/", moves=moves)
                    assert game["moves"] == moves
                self.finished += game["status"] != "playing"
        except Exception as error:
            self.failures.append(error)

    def _send(self, player, method, path, **body):
        for _ in range(900):
            try:
                response = player.call(method, path, **body)
            except (requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
                response = None
            if response is not None and response.status_code != 503:
                # A start whose answer was lost is told of its game by the 409.
                game = response.json().get("game", response.json())
                assert response.ok or (method, response.status_code) == ("POST", 409), response.text
                self.told[game["id"]] = (player, game)
                time.sleep(0.02)
                return game
            self.outages += 1
            time.sleep(0.1)
        raise TimeoutError("The site never came back.")


@contextmanager
def under_load(site):
    """Afterwards, every game must be stored exactly as its player was last told."""
    crowd = Crowd(site)
    threads = [threading.Thread(target=crowd._play, args=[player]) for player in crowd.players]
    for thread in threads:
        thread.start()
    try:
        crowd.plays_on()
        yield crowd
        crowd.plays_on()
    finally:
        crowd._stop.set()
        for thread in threads:
            thread.join()
    assert not crowd.failures
    for game_id, (player, told) in crowd.told.items():
        stored = player.call("GET", f"games/{game_id}/").json()
        # Others' games move a rank, and a worker measures skill after the game.
        measured = ["skill", "accuracy", "choices", "close_call"] if told["skill"] is None else []
        later = dict.fromkeys(["rank", *measured])
        assert stored | later == told | later, (stored, told)
    site.run("audit")

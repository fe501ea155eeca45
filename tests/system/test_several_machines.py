"""Two web parts behind nginx, on PostgreSQL and Redis, set up as the hosting page says."""

import json
import signal
import socket
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count

import pytest
import requests

from tests.support.factories import PASSWORD
from tests.support.processes import is_listening, wait_for
from tests.system.players import HUNG, Player
from tests.system.test_docs import block, nginx_as_documented

pytestmark = pytest.mark.slow

PAGE = "docs/hosting.md"
# A real spare deal takes seconds to pick.
SPARE_DEALS = "from tests.support.rooms import stock_deals; print(stock_deals())"


def part(name):
    """The arguments that the page gives `serve` for a part, but for listening on loopback only."""
    [line] = [each for each in block(PAGE, "sh", "--only web").splitlines() if name in each]
    return line.replace("0.0.0.0", "127.0.0.1").split()[2:]


def another_machine(new_site, first):
    """A machine with the first one's variables, and a data folder of its own."""
    machine = new_site(seeded=False)
    machine.environment = first.environment | {"ACESUP_DATA_DIR": str(machine.folder)}
    return machine


def secrets_of(machine):
    script = block(PAGE, "sh", "secret_key")
    printed = subprocess.check_output(["sh", "-ec", script], env=machine.environment, text=True)
    return dict(line.split("=") for line in printed.splitlines())


def readiness(machine):
    return requests.get(f"{machine.url}/readyz", timeout=HUNG)


class Client(Player):
    """A player who reaches the API through this function."""

    def __init__(self, send, name):
        self.send, self.headers = send, {}
        signed_up = self.call("POST", "players/", username=name, password=PASSWORD)
        assert signed_up.status_code == 201, signed_up.text
        self.headers = {"Authorization": f"Token {signed_up.json()['token']}"}

    def call(self, method, path, **body):
        return self.send(method, f"/api/v1/{path}", json=body or None, headers=self.headers)


@contextmanager
def newcomers(send):
    """People keep signing up and playing. Nothing is sent again, and nothing may fail."""
    numbers, stop = count(100), threading.Event()

    def arrive():
        while not stop.wait(0.2):
            player = Client(send, f"new {next(numbers)}x")
            game = player.call("POST", "deals/today/games/").json()
            for draws in range(1, 6):
                saved = player.call("PUT", f"games/{game['id']}/moves/", moves=["d"] * draws)
                assert saved.json()["moves"] == ["d"] * draws

    with ThreadPoolExecutor(3) as pool:
        crowd = [pool.submit(arrive) for _ in range(3)]
        try:
            yield
        finally:
            stop.set()
    for each in crowd:
        each.result()
    assert next(numbers) > 103


@contextmanager
def sign_up_under_way(machine, name):
    """Gives a function that sends the rest of the request, and returns the answer's status."""
    body = json.dumps({"username": name, "password": PASSWORD})
    head = "POST /api/v1/players/ HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-Proto: https\r\n"
    head += f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n"
    with socket.create_connection(("127.0.0.1", machine.port), timeout=HUNG) as upload:
        upload.sendall(f"{head}Expect: 100-continue\r\n\r\n".encode())
        assert upload.recv(100).startswith(b"HTTP/1.1 100")

        def finish():
            upload.sendall(body.encode())
            return int(upload.recv(12).split()[1])

        yield finish


def play_a_room(send, first, second):
    """Each player is served by another machine, and sees what the other does."""

    def only_through(machine):
        def straight(method, path, headers, **body):
            proxied = {"Host": "localhost", "X-Forwarded-Proto": "https", **headers}
            return requests.request(method, machine.url + path, headers=proxied, **body)

        return straight

    ada, bob = Client(send, "ada"), Client(send, "bob")
    ada.send, bob.send = only_through(first), only_through(second)
    room = f"rooms/{ada.call('POST', 'rooms/').json()['code']}/"
    assert bob.call("POST", f"{room}players/").ok
    assert ada.call("POST", f"{room}deals/").status_code == 201
    for player, rival in ((bob, ada), (ada, bob)):
        game = wait_for(lambda: player.call("GET", room).json()["game"])  # noqa: B023
        assert player.call("PUT", f"games/{game}/moves/", moves=["d"], finish=True).ok
        seen = rival.call("GET", room).json()
        assert [each["finished"] for each in seen["players"] if each["id"] != seen["you"]] == [True]
    results = [player.call("GET", room).json()["players"] for player in (ada, bob)]
    assert results[0] == results[1]
    assert [(each["player"], each["rank"]) for each in results[0]] == [("bob", 1), ("ada", 2)]


def test_one_machine_grows_to_two_which_restart_with_no_failed_request(new_site, tmp_path, stack):
    first = new_site(
        "large", ACESUP_HTTPS="on", ALLOWED_HOSTS="localhost", ACESUP_RATE_LIMITS="off"
    )
    first.python(SPARE_DEALS)
    second = another_machine(new_site, first)
    assert "is not set, and there is no" in second.run("backup", "site.gz", check=False).stderr
    assert not [*second.folder.glob("*secret"), *second.folder.glob("secret_key")]
    refused = second.run("serve", *part("web"), f"--port={second.port}", check=False).stderr
    assert refused.count("is not the one that this site's database knows") == 2
    second.environment |= secrets_of(first)
    servers = {machine: machine.serve(*part("web")) for machine in (first, second)}
    upstream = block(PAGE, "nginx", "upstream")
    for number, machine in enumerate(servers, start=1):
        upstream = upstream.replace(f"10.0.0.{number}:8000", f"127.0.0.1:{machine.port}")
    url, certificate = nginx_as_documented(tmp_path, stack, "http://acesup", upstream)

    def send(method, path, **options):
        return requests.request(method, url + path, verify=certificate, timeout=HUNG, **options)

    play_a_room(send, first, second)

    with newcomers(send):
        for machine, server in servers.items():
            with sign_up_under_way(machine, f"slow {machine.port}x") as finish:
                server.terminate()
                wait_for(lambda: not is_listening(machine.port))  # noqa: B023
                # Longer than Ctrl-C would wait.
                time.sleep(3)
                assert finish() == 201
            assert server.wait() == 0
            machine.serve(*part("web"))
            wait_for(lambda: readiness(machine).ok)  # noqa: B023

    # After a change of zone, the machine that still has the old one leaves play to the other.
    first.environment["ACESUP_TIME_ZONE"] = "Asia/Tokyo"
    first.run("changesettings")
    assert readiness(second).json()["disagrees_on"] == ["ACESUP_TIME_ZONE"]
    with sign_up_under_way(first, "cut off"):
        first.servers[-1].send_signal(signal.SIGINT)
        assert first.servers[-1].wait(HUNG) == 0
    first.serve(*part("web"))
    wait_for(lambda: send("GET", "/").ok and "ZONE is UTC here" in second.output)
    assert all(send("GET", "/").ok for _ in range(10))


def test_parts_that_start_without_the_database_work_only_once_they_agree_with_it(
    new_site, postgres
):
    first = new_site("large", WEB_CONCURRENCY="1")
    second = another_machine(new_site, first)
    postgres.crash()
    try:
        second.serve(*part("web"), *part("daily"))
    finally:
        postgres.start()
    assert readiness(second).json()["disagrees_on"] == ["SECRET_KEY", "ACESUP_DEAL_SECRET"]
    # No request has been refused yet, so this comes from the worker.
    wait_for(lambda: "This part does no work. SECRET_KEY is not the one" in second.output)
    newcomer = {"username": "ada", "password": PASSWORD}
    refused = requests.post(f"{second.url}/api/v1/players/", json=newcomer)
    assert (refused.status_code, "set up wrongly" in refused.json()["detail"]) == (503, True)
    assert readiness(second).json()["heartbeat_age"]["daily"] is None

    first.environment |= secrets_of(second)
    for name in ("SECRET_KEY", "ACESUP_DEAL_SECRET"):
        first.run("changesecret", name)
    wait_for(lambda: readiness(second).json()["heartbeat_age"]["daily"] is not None)
    wait_for(lambda: requests.post(f"{second.url}/api/v1/players/", json=newcomer).ok)

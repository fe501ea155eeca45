"""One real `serve` with its workers, cheap enough for `make test`."""

import socket

import pytest
import requests

from tests.support.client import csrf_token
from tests.support.factories import PASSWORD
from tests.support.processes import Site, wait_for
from tests.system.players import Player

# These deals come from the test factory, because the solver takes long to compile.
DEALS = """
from datetime import timedelta
from django.core.management import call_command
from django.utils import timezone
call_command("migrate", verbosity=0)
from tests.support.factories import make_bonus_deals, make_deal
for ahead in range(-8, 9):
    make_bonus_deals(make_deal(timezone.now().date() + timedelta(days=ahead)).date)
print(Player.objects.create_user("ada", "a long enough one", email="ada@example.org"))
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    mail = {"EMAIL_URL": f"filemail:///{folder}/mail", "ALLOWED_HOSTS": "127.0.0.1"}
    site = Site(folder, WEB_CONCURRENCY="1", ACESUP_METRICS_TOKEN="scraper", **mail)
    site.python(DEALS)
    try:
        site.serve("--only=web", "--only=daily", "--only=beat")
        yield site
    finally:
        site.stop()
    assert "ERROR" not in site.output


def send_raw(site, head, body):
    """Sends no more than this, and waits until the server has finished with it."""
    with socket.create_connection(("127.0.0.1", site.port), timeout=60) as connection:
        connection.sendall(f"{head}\r\nHost: 127.0.0.1\r\n\r\n".encode() + body)
        connection.shutdown(socket.SHUT_WR)
        return connection.makefile("rb").read()


def test_a_worker_hears_from_beat_and_from_the_web(site):
    wait_for(
        lambda: requests.get(f"{site.url}/readyz").json()["heartbeat_age"]["daily"] is not None
    )
    browser = requests.Session()
    browser.get(f"{site.url}/account/reset/")
    form = {"email": "ada@example.org", "csrfmiddlewaretoken": csrf_token(browser.cookies)}
    assert "Check your mail" in browser.post(f"{site.url}/account/reset/", form).text
    link = f"{site.url}/account/reset/"
    wait_for(lambda: any(link in file.read_text() for file in site.folder.glob("mail/*")))


def test_a_body_that_is_cut_off_stores_nothing(site):
    player = Player(site, "bob")
    head = "POST /api/v1/deals/today/games/?finish=true HTTP/1.1\r\nContent-Type: text/plain\r\n"
    head += f"Authorization: {player.headers['Authorization']}\r\n"
    for framing, body in [
        ("Content-Length: 24", b"d d "),
        ("Content-Length: 24", b""),
        ("Transfer-Encoding: chunked", b""),
        ("Transfer-Encoding: chunked", b"4\r\nd d \r\n"),
        ("Transfer-Encoding: chunked", b"18\r\nd d "),
        ("Transfer-Encoding: chunked", b"4\r\nd d \r\nnonsense\r\n"),
    ]:
        send_raw(site, head + framing, body)
    metrics = {"Authorization": "Bearer scraper"}
    refused = 'acesup_request_seconds_count{route="none",status="400"} 6.0'
    wait_for(lambda: refused in requests.get(f"{site.url}/metrics", headers=metrics).text, 20)
    assert player.finished_game()["kind"] == "first"


def test_stalled_bodies_hold_up_nobody(site):
    stalled = [socket.create_connection(("127.0.0.1", site.port)) for _ in range(8)]
    for connection in stalled:
        connection.sendall(
            b"PUT /api/v1/x/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 9\r\n\r\nd"
        )
    assert requests.get(f"{site.url}/healthz", timeout=20).ok
    for connection in stalled:
        connection.sendall(b" d d d d")
        assert connection.recv(12) == b"HTTP/1.1 404"
        connection.close()


def test_chunked_and_oversized_bodies(site):
    player = Player(site, "cy")

    def post(body):
        headers = {**player.headers, "Content-Type": "text/plain"}
        return requests.post(f"{player.api}games/", data=body, headers=headers).json()

    assert post(iter([b"d ", b"d"]))["moves"] == ["d", "d"]
    assert post(iter([b" " * 1000] * 70))["code"] == "too_large"
    assert post(b" " * 70_000)["code"] == "too_large"


def test_a_session_outlives_a_foreign_cookie_and_streams_its_export(site):
    Player(site, "Zoë").finished_game()
    browser = requests.Session()
    browser.get(f"{site.url}/account/sign-in/")
    form = {"username": "zoë", "password": PASSWORD}
    browser.post(
        f"{site.url}/account/sign-in/",
        {**form, "csrfmiddlewaretoken": csrf_token(browser.cookies)},
    )
    browser.cookies["town"] = "Zürich"
    export = browser.get(f"{site.url}/account/export/").json()
    assert (export["username"], len(export["games"])) == ("Zoë", 1)
    assert browser.get(f"{site.url}/players/Zoë/").status_code == 200

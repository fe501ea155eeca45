import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.test import Client

from tests.support.client import error_of
from tests.support.factories import DECK, browser_of

START = "deals/today/games/"
pytestmark = pytest.mark.usefixtures("deal")


@pytest.mark.parametrize(
    "body",
    [
        b"[" * 30_000,
        b'{"moves":' + b"[" * 900 + b"]" * 900 + b', "finish":' + b"[" * 900 + b"]" * 900 + b"}",
        b'{"moves": ',
        b"\xff\xfe\xfd",
        b'["d"]',
        b"null",
        b'{"moves": 7}',
        b'{"moves": null}',
        b'{"finish": {}}',
        b'{"moves": ' + b"9" * 9000 + b"}",
    ],
    ids=lambda body: repr(body[:14]),
)
def test_a_bad_body_is_a_json_400(api, body):
    assert error_of(api.send("POST", START, body)) == (400, "invalid")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_with_a_byte_order_mark_is_read(api, encoding):
    assert api.send("POST", START, '{"moves": "d"}'.encode(encoding)).json()["moves"] == ["d"]


def test_the_limits_are_64_kib_and_1000_moves(api):
    assert error_of(api.send("POST", START, b" " * 65_537, "text/plain")) == (413, "too_large")
    assert error_of(api.start(["d"] * 1001)) == (413, "too_large")
    assert api.send("POST", START, b"d".ljust(65_536), "text/plain").status_code == 201


@pytest.mark.parametrize("text", ["a\x00b", "\ud800"], ids=["NUL", "lone surrogate"])
@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("players/", "username"),
        ("players/", "password"),
        ("tokens/", "username"),
        ("tokens/", "password"),
        ("leagues/", "name"),
        ("games/", "moves"),
        ("games/", "rules"),
        ("games/", "number"),
        ("check/", "deck"),
    ],
)
def test_text_that_no_database_holds_is_a_400(api, text, path, field):
    fine = {"username": "bob", "password": "a long enough one", "deck": DECK, "moves": ""}
    assert api.send("POST", path, json.dumps({**fine, field: text})).status_code == 400


@pytest.mark.parametrize(
    "address",
    [
        "/players/a%00/",
        "/api/v1/players/%ED%A0%80/",
        "/leaderboard/?cursor=%00",
        "/leaderboard/?cursor=1-99999999999999999-999999999999999999",
        "/leaderboard/0001-01-01/",
        "/leaderboard/0001-W01/",
        "/archive/0001-01/",
        "/api/v1/deals/?before=2026-02-30",
        f"/practice/strict/{10**30}/",
        "/games/?page=%00",
    ],
)
def test_an_odd_address_is_no_server_error(ada, address):
    assert browser_of(ada).get(address).status_code in (200, 400, 404)


def test_every_status_is_json_under_the_api(api):
    assert error_of(api.get("nothing/")) == (404, "not_found")
    assert error_of(api.get("games/not-a-uuid/")) == (404, "not_found")
    assert error_of(api.get("check/")) == (405, "method_not_allowed")
    form = api.send("POST", START, "moves=d", "application/x-www-form-urlencoded")
    assert error_of(form) == (415, "unsupported_media_type")
    assert "application/json or text/plain" in form.json()["detail"]
    assert error_of(api.send("POST", "deals/today/games", "{}")) == (404, "not_found")


@pytest.mark.parametrize(("error", "status"), [(RuntimeError, 500), (OperationalError, 503)])
def test_a_crash_is_json_in_the_api_and_a_page_of_the_site_elsewhere(monkeypatch, error, status):
    def crash(series):
        raise error

    monkeypatch.setattr("games.services.deals.latest_deal", crash)
    client = Client(raise_request_exception=False)
    answer, page = client.get("/api/v1/deals/today/"), client.get("/")
    assert (answer.status_code, set(answer.json())) == (status, {"code", "detail"})
    assert (page.status_code, 'class="masthead"' in page.text) == (status, True)


def test_a_picture_sent_to_check_a_game_is_told_what_to_send(client, db):
    page = client.post("/logs/", {"file": SimpleUploadedFile("a.png", bytes(70_000))})
    assert (page.status_code, "text file, not a picture" in page.text) == (413, True)

from datetime import timedelta

import pytest
from django.test import Client
from django.urls import resolve

from acesup_site.web.limits import tasks
from acesup_site.web.limits.counting import HitCounter
from acesup_site.web.limits.models import RateWindow
from common.policies import policy_of
from games.api.games import MovesView
from tests.support.client import error_of
from tests.support.factories import PASSWORD, client_of, make_player


@pytest.fixture(autouse=True)
def limits_on(settings, deal):
    settings.ACESUP_RATE_LIMITS = True


def try_password(password="a wrong guess", address="127.0.0.1", **headers):
    body = {"username": "ada", "password": password}
    client = Client(REMOTE_ADDR=address, headers=headers)
    return client.post("/api/v1/tokens/", body, content_type="application/json")


def test_guessing_is_stopped_everywhere_until_the_window_ends(client, ada, clock):
    assert [try_password().status_code for _ in range(11)] == [401] * 10 + [429]
    refused = try_password(PASSWORD)
    assert error_of(refused) == (429, "throttled")
    assert refused.json()["detail"].startswith("Too many wrong passwords for one name from one")
    for address in ("/account/sign-in/", "/admin/login/"):
        page = client.post(address, {"username": "ADA", "password": PASSWORD})
        assert (page.status_code, "Too many wrong passwords" in page.text) == (429, True)
    assert try_password(PASSWORD, address="127.0.0.2").status_code == 201
    clock.shift(timedelta(seconds=int(refused["Retry-After"])))
    assert try_password(PASSWORD).status_code == 201


def test_right_passwords_neither_use_up_nor_restore_guesses(ada):
    for _ in range(10):
        assert try_password(PASSWORD).status_code == 201
        page = Client().post("/account/sign-in/", {"username": "ada", "password": PASSWORD})
        assert page.status_code == 302
        assert try_password().status_code == 401
    assert try_password().status_code == 429


@pytest.mark.parametrize(("proxies", "added_by_proxy"), [(0, ""), (1, ", 127.0.0.9")])
def test_a_forged_forwarded_for_is_ignored(settings, proxies, added_by_proxy):
    settings.REST_FRAMEWORK = {**settings.REST_FRAMEWORK, "NUM_PROXIES": proxies}
    answers = [try_password(X_Forwarded_For=f"127.1.0.{n}{added_by_proxy}") for n in range(11)]
    assert answers[-1].status_code == 429
    elsewhere = try_password(X_Forwarded_For="127.0.0.8")
    assert elsewhere.status_code == (401 if proxies else 429)


def test_an_office_behind_one_address_can_sign_up_and_play():
    for number in range(2000, 2300):
        answer = client_of().post("players/", username=f"desk {number}", password=PASSWORD)
        assert answer.status_code == 201
        assert Client().post("/api/v1/guests/", content_type="application/json").status_code == 204


@pytest.mark.parametrize(
    ("method", "path", "route"),
    [
        ("POST", "players/", "api-players"),
        ("POST", "guests/", "api-guests"),
        ("POST", "check/", "api-check"),
        ("POST", "games/", "api-games"),
        ("PUT", "games/{id}/moves/", "api-moves"),
        ("GET", "games/{id}/hint/", "api-hint"),
        ("GET", "games/{id}/review/", "api-review"),
    ],
)
def test_each_costly_route_is_limited(api, monkeypatch, method, path, route):
    path = path.format(**api.start().json())
    limits = policy_of(resolve(f"/api/v1/{path}").func).limits
    [limit] = limits[method]
    monkeypatch.setitem(limits, method, (limit._replace(name="two", hits=2),))
    clients = [api, api, api, client_of(make_player("bob"))]
    if route == "api-guests":
        clients = [client_of() for _ in clients]
    refused = [client.send(method, path, b"").status_code == 429 for client in clients]
    assert refused == [False, False, True, limit.per == "address"]


def test_old_windows_are_purged(clock):
    try_password()
    clock.shift(timedelta(minutes=6))
    assert RateWindow.objects.count() == 3
    tasks.purge_windows()
    assert RateWindow.objects.count() == 2


def test_frequent_hits_are_stored_in_batches_and_the_limit_is_exact(django_assert_num_queries):
    [limit] = policy_of(MovesView).limits["PUT"]
    window, processes = ("ada", 2**40), [HitCounter(), HitCounter()]
    with django_assert_num_queries(limit.hits // limit.batch):
        totals = [processes[0].add(window, 1, batch=limit.batch) for _ in range(limit.hits)]
    assert totals == list(range(1, limit.hits + 1))
    elsewhere = [processes[1].add(window, 1, batch=limit.batch) for _ in range(limit.batch)]
    assert elsewhere[-1] == limit.hits + limit.batch

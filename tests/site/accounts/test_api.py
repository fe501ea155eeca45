import pytest
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.test import Client
from knox.models import AuthToken

from acesup_site.settings import security
from common.players.models import Player
from tests.support.client import ApiClient, error_of
from tests.support.factories import PASSWORD, browser_of, client_of, finish, make_guest, ranking

pytestmark = pytest.mark.django_db


def test_signing_up_gives_a_token_that_is_stored_hashed_and_never_expires():
    response = client_of().post("players/", username="ada", password=PASSWORD, bot=True)
    token = response.json()["token"]
    assert (response.status_code, ApiClient(token).get("me/").json()["username"]) == (201, "ada")
    [stored] = AuthToken.objects.values()
    assert token not in str(stored)
    assert stored["expiry"] is None
    assert Player.objects.get().is_bot


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"username": "ADA", "password": PASSWORD}, "username"),
        ({"username": "bob", "password": "short"}, "password"),
        ({"username": "bob"}, "password"),
    ],
)
def test_a_bad_sign_up_names_its_field(ada, body, field):
    response = client_of().post("players/", **body)
    assert (error_of(response), list(response.json()["fields"])) == ((400, "invalid"), [field])


def test_a_password_gets_another_token(ada):
    assert client_of().post("tokens/", username="Ada", password=PASSWORD).status_code == 201
    wrong = client_of().post("tokens/", username="ada", password="not it at all")
    assert error_of(wrong) == (401, "not_authenticated")


def test_a_revoked_token_gets_a_json_401(api):
    assert api.send("DELETE", "tokens/current/", b"").status_code == 204
    for path in ("/api/v1/me/", "/api/v1/leaderboards/all/"):
        response = api.http.get(path, headers={"Accept": "text/html"})
        assert error_of(response) == (401, "not_authenticated")
        assert response["WWW-Authenticate"] == "Token"


@pytest.mark.parametrize("token", [None, "wrong", "two words", "\xff\xfe"])
def test_a_missing_or_mangled_token_gets_a_json_401(token):
    assert error_of(ApiClient(token).get("me/")) == (401, "not_authenticated")


def test_csrf_covers_guests_their_moves_and_signing_in(ada, deal):
    browser = Client(enforce_csrf_checks=True)
    browser.get("/")
    token = {"X-CSRFToken": browser.cookies[settings.CSRF_COOKIE_NAME].value}
    assert error_of(browser.post("/api/v1/guests/", content_type="application/json")) == (
        403,
        "forbidden",
    )
    for page in ("/account/sign-in/", "/account/sign-up/"):
        assert browser.post(page, {"username": "ada", "password": PASSWORD}).status_code == 403
    assert (
        browser.post("/api/v1/guests/", content_type="application/json", headers=token).status_code
        == 204
    )
    start = browser.post("/api/v1/deals/today/games/", content_type="application/json")
    assert error_of(start) == (403, "forbidden")


def test_the_csrf_token_outlives_becoming_a_guest_but_not_taking_a_name(deal):
    browser = Client(enforce_csrf_checks=True)
    browser.get("/")
    token = {"X-CSRFToken": browser.cookies[settings.CSRF_COOKIE_NAME].value}

    def post(route):
        return browser.post(f"/api/v1/{route}", content_type="application/json", headers=token)

    assert (post("guests/").status_code, post("deals/today/games/").status_code) == (204, 201)
    form = {"username": "wren", "password": PASSWORD}
    assert browser.post("/account/sign-up/", form, headers=token).status_code == 302
    assert error_of(post("deals/today/games/")) == (403, "forbidden")


def test_passwords_use_argon2(settings):
    settings.PASSWORD_HASHERS = security.PASSWORD_HASHERS
    assert make_password(PASSWORD).startswith("argon2$argon2id$")


def test_a_misnamed_bot_field_is_refused_by_name():
    response = client_of().post("players/", username="ada", password=PASSWORD, is_bot=True)
    assert (error_of(response), list(response.json()["fields"])) == ((400, "invalid"), ["is_bot"])
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    "extra", [{"both": 1, "email": "a@b.org"}, {"is_bot": False}, {"is_bot": True, "bot": True}]
)
def test_extra_fields_that_change_nothing_are_ignored(extra):
    assert (
        client_of().post("players/", username="ada", password=PASSWORD, **extra).status_code == 201
    )


def test_a_browsers_session_cannot_make_a_bot(ada):
    answer = browser_of(ada).post("/api/v1/me/bot/", content_type="application/json")
    assert (error_of(answer), Player.objects.get().is_bot) == ((401, "not_authenticated"), False)


def test_an_account_declares_itself_a_bot(ada, api, deal):
    finish(ada, deal, 40)
    assert [api.post("me/bot/").json() for _ in range(2)] == [{"username": "ada", "bot": True}] * 2
    assert (ranking(), ranking(board="bots")) == ([], [(1, "ada", 40)])
    assert error_of(client_of(make_guest()).post("me/bot/")) == (403, "forbidden")

from copy import deepcopy
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.sessions.backends.db import SessionStore as DjangosStore
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.crypto import get_random_string

from acesup_site.accounts.services import update_player
from common.players.models import Player, Session
from tests.support.factories import PASSWORD, browser_of, client_of, make_guest

NEW = dict.fromkeys(["new_password1", "new_password2"], "a different long one")
ANOTHER_KEY = "another secret, which is long enough to be one"


@pytest.fixture
def kim(db):
    """The browser of a player who has only a name."""
    (browser := Client()).post("/account/sign-up/", {"username": "Kim"})
    return browser


def who(browser):
    return browser.get("/api/v1/me/").json().get("username")


def copy_of(browser):
    """The same session in a second place, as in an iPhone's home-screen app."""
    (copy := Client()).cookies = deepcopy(browser.cookies)
    return copy


def with_key(key):
    (browser := Client()).cookies[settings.SESSION_COOKIE_NAME] = key
    return browser


def become_guest(browser):
    return browser.post("/api/v1/guests/", content_type="application/json")


@pytest.mark.parametrize("access", ["open", "private"])
@pytest.mark.parametrize("by", ["session", "token"])
def test_one_query_finds_out_who_is_asking(ada, settings, by, access):
    settings.ACESUP_ACCESS = access
    http = browser_of(ada) if by == "session" else client_of(ada).http
    http.get("/api/v1/leagues/")
    with CaptureQueriesContext(connection) as queries:
        assert http.get("/api/v1/leagues/").status_code == 200
    tables = ('FROM "accounts_', 'FROM "knox_')
    assert sum(any(table in query["sql"] for table in tables) for query in queries) == 1


@pytest.mark.parametrize("change", [{"is_active": False}, {"password": "another hash"}])
def test_a_session_ends_with_its_password_or_its_account(ada, change):
    browser = browser_of(ada)
    update_player(ada, **change)
    assert browser.get("/api/v1/me/").status_code == 401


def test_nothing_that_is_stored_signs_a_browser_in(kim):
    [row] = Session.objects.values()
    assert kim.session.session_key not in str(row)
    assert (who(kim), who(with_key(row["digest"]))) == ("Kim", None)


def test_another_secret_key_keeps_everybody_signed_in(kim, ada, settings):
    browsers = kim, browser_of(ada)
    kim.cookies["sessionid"] = "anothersitesownkey"
    settings.SECRET_KEY, settings.SESSION_COOKIE_NAME = ANOTHER_KEY, "sessionid_0123abcd"
    assert [who(each) for each in browsers] == ["Kim", "ada"]
    kim.post("/account/sign-in/", {"username": "ada", "password": PASSWORD})
    kim.post("/account/sign-out/")
    assert who(kim) is None


def test_a_first_password_keeps_every_copy_of_the_session_and_a_change_ends_them(kim):
    copy = copy_of(kim)
    kim.post("/account/password/", NEW)
    assert (who(kim), who(copy)) == ("Kim", "Kim")
    again = dict.fromkeys(NEW, PASSWORD) | {"old_password": NEW["new_password1"]}
    kim.post("/account/password/", again)
    assert (who(kim), who(copy)) == ("Kim", None)


@pytest.mark.parametrize("address", ["/account/sign-up/", "/api/v1/players/"])
def test_signing_up_with_a_password_keeps_a_copy_of_the_guests_session(db, address):
    copy = copy_of(browser := browser_of(make_guest()))
    as_json = {"content_type": "application/json"} if "api" in address else {}
    browser.post(address, {"username": "Kim", "password": PASSWORD}, **as_json)
    assert (who(browser), who(copy)) == ("Kim", "Kim")


def test_signing_in_as_someone_else_leaves_a_copy_of_the_session(kim, ada):
    copy = copy_of(kim)
    kim.post("/account/sign-in/", {"username": "ada", "password": PASSWORD})
    assert (who(kim), who(copy)) == ("ada", "Kim")


def test_an_account_that_is_closed_and_opened_again_is_not_lost(kim, ada):
    update_player(Player.objects.named("Kim"), is_active=False)
    attempts = [
        become_guest(kim),
        kim.post("/account/sign-up/", {"username": "Lee"}),
        kim.post("/account/sign-in/", {"username": "ada", "password": PASSWORD}),
    ]
    assert {(each.status_code, "has been closed" in each.text) for each in attempts} == {
        (403, True)
    }
    assert (who(kim), Player.objects.count()) == (None, 2)
    update_player(Player.objects.named("Kim"), is_active=True)
    assert who(kim) == "Kim"


def test_a_closed_account_can_be_left_on_purpose(kim):
    Player.objects.update(is_active=False)
    page = kim.get("/", headers={"Accept": "text/html"}, follow=True).text
    assert ("has closed" in page, 'action="/account/sign-out/"' in page) == (True, True)
    assert "Sign out anyway" in kim.post("/account/sign-out/").text
    kim.post("/account/sign-out/", {"confirmed": "yes"})
    assert become_guest(kim).status_code == 204


@pytest.mark.parametrize("has_its_key", [True, False])
def test_the_upgrade_keeps_valid_sessions_and_revives_none(deal, ada, settings, has_its_key):
    def old_session(player, days_left):
        data = {
            "_auth_user_id": str(player.pk),
            "_auth_user_backend": "django.contrib.auth.backends.ModelBackend",
            "_auth_user_hash": AbstractBaseUser.get_session_auth_hash(player),
        }
        row = {"session_data": DjangosStore().encode(data), "player": player}
        expiry = timezone.now() + timedelta(days=days_left)
        return Session.objects.create(pk=get_random_string(32), expire_date=expiry, **row).pk

    keys = [old_session(Player.objects.create_user("Kim"), 1), old_session(ada, 1)]
    ada.set_password("a different long one")
    ada.is_staff = True
    ada.save()
    keys += [old_session(ada, 2), old_session(ada, 3)]
    if not has_its_key:
        settings.SECRET_KEY = ANOTHER_KEY
    import_module("common.players.migrations.0010_hash_session_keys").hash_keys(apps, None)
    assert not Session.objects.filter(pk__in=keys).exists()
    assert [who(with_key(key)) for key in keys] == ["Kim", None, "ada", "ada"]
    assert with_key(keys[-1]).get("/admin/").status_code == 302

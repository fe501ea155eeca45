from importlib import import_module

import pytest
from django.apps import apps
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore as DjangosStore
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from acesup_site.accounts.models import Player, Session
from acesup_site.accounts.services import delete_player, update_player
from tests.support.factories import browser_of, client_of, make_player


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


def test_sessions_from_before_the_upgrade_stay_signed_in(ada):
    def old_session(player):
        store = DjangosStore()
        store.update(dict(browser_of(player).session))
        store.create()
        return store.session_key

    key, gone = old_session(ada), make_player("gone")
    old_session(gone)
    delete_player(gone)
    Session.objects.all().delete()
    import_module("acesup_site.accounts.migrations.0005_move_sessions").move_sessions(apps, None)
    assert [each.player for each in Session.objects.all()] == [Player.objects.get()]
    (browser := Client()).cookies[settings.SESSION_COOKIE_NAME] = key
    assert browser.get("/api/v1/me/").json()["username"] == "ada"

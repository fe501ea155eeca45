"""Cookies that a release gave out, on a site that has been upgraded."""

import gzip
import re
import sqlite3
from contextlib import closing

import pytest
from django.contrib.sessions.backends.db import SessionStore

from tests.support.factories import DATA

pytestmark = pytest.mark.slow

WHO = """
from django.test import Client
for key in {keys}:
    me = Client(headers=dict(Cookie="sessionid=" + key)).get("/api/v1/me/").json()
    print(me.get("username"), end=" ")
"""


def test_cookies_of_a_restored_backup_work_and_the_next_backup_holds_none(new_site):
    keys = re.findall(r"accounts_session\" VALUES\('(\w+)", (DATA / "release-1.2.sql").read_text())
    site = new_site(seeded=False)
    site.run("restore", DATA / "release-1.2.backup.gz")
    # The stored sessions would one day have expired.
    renew = "Player.sessions.field.model.objects.update(expire_date='2999-01-01T00:00Z')"
    names = site.python(renew + WHO.format(keys=keys)).split()
    assert names == ["Kim", "Kim", "Zoë", "Zoë", "operator", "bob"]
    site.run("backup", "new.gz")
    stored = gzip.decompress((site.folder / "new.gz").read_bytes()).decode()
    assert [key for key in keys if key in stored] == []


def test_a_cookie_from_djangos_own_table_works_unless_its_player_is_gone(new_site):
    site, owners = new_site(seeded=False), {"a" * 32: "1", "b" * 32: "999"}
    with closing(sqlite3.connect(site.folder / "acesup.sqlite3")) as database, database:
        database.executescript((DATA / "release-1.1.sql").read_text())
        for key, owner in owners.items():
            data = SessionStore().encode({"_auth_user_id": owner, "_auth_user_hash": "old"})
            database.execute("INSERT INTO django_session VALUES (?, ?, '2999-01-01')", (key, data))
    site.run("migrate")
    assert site.python(WHO.format(keys=list(owners))).split() == ["Zoë", "None"]

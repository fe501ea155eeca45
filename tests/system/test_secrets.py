"""Whole sites that are started, backed up or restored with other secrets than their own."""

import pytest
import requests

from tests.support.client import csrf_token
from tests.support.factories import DATA

pytestmark = pytest.mark.slow

OTHER = "another key, of at least 32 characters"


def test_a_name_only_player_outlives_a_wrong_key_and_a_change_of_key(new_site):
    site, browser = new_site(), requests.Session()
    site.serve()
    browser.get(f"{site.url}/account/sign-up/")
    form = {"csrfmiddlewaretoken": csrf_token(browser.cookies), "username": "ada"}
    assert "Welcome, ada" in browser.post(f"{site.url}/account/sign-up/", form).text
    site.stop()

    site.environment["SECRET_KEY"] = OTHER
    for command in (["serve", f"--port={site.port}"], ["backup", "site.gz"]):
        refused = site.run(*command, check=False)
        assert (refused.returncode, "changesecret SECRET_KEY" in refused.stderr) == (1, True)
        assert OTHER not in refused.stderr
    assert not list(site.folder.glob("site.gz*"))

    del site.environment["SECRET_KEY"]
    old_key = (site.folder / "secret_key").read_text()
    site.run("changesecret", "SECRET_KEY")
    assert (site.folder / "secret_key").read_text() != old_key
    site.serve("--only=web")
    assert browser.get(f"{site.url}/api/v1/me/").json()["username"] == "ada"
    assert browser.get(f"{site.url}/readyz").json()["disagrees_on"] == []


def test_an_old_backup_is_restored_with_its_own_secrets(new_site):
    site = new_site(seeded=False, SECRET_KEY=OTHER)
    assert "Unset it" in site.run("restore", DATA / "release-1.2.backup.gz").stdout
    assert "SECRET_KEY is not the one" in site.run("serve", "--only=beat", check=False).stderr
    del site.environment["SECRET_KEY"]
    site.run("backup", "site.gz")

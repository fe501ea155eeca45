"""The database knows the site's secrets, and a change of them loses nobody anything."""

from secrets import token_hex

import pytest
from django.core.management import CommandError, call_command
from django.utils.crypto import salted_hmac

from acesup_site.reminders.subscriptions import site_public_key
from common import agreement
from common.players.selectors import opaque_id


@pytest.fixture(autouse=True)
def started(db):
    agreement.check()


@pytest.mark.parametrize("name", ["SECRET_KEY", "ACESUP_DEAL_SECRET"])
def test_another_secret_is_refused_until_it_is_changed_on_purpose(
    client, settings, monkeypatch, name
):
    setattr(settings, name, secret := token_hex(32))
    monkeypatch.setenv(name, secret)
    with pytest.raises(CommandError, match=f"^{name} is not the one .* changesecret {name}$"):
        call_command("make_deals")
    report = client.get("/readyz")
    assert (report.status_code, report.json()["disagrees_on"]) == (503, [name])
    call_command("changesecret", name)
    assert client.get("/readyz").status_code == 200


def test_a_new_key_keeps_reminders_and_the_games_that_browsers_hold(ada, settings, monkeypatch):
    # The id under which release 1.2 had browsers keep a player's games.
    held_as = salted_hmac("opaque id", f"{ada.pk} {ada.date_joined.timestamp()}").hexdigest()[:16]
    subscribed_to = site_public_key()
    settings.SECRET_KEY = token_hex(32)
    monkeypatch.setenv("SECRET_KEY", settings.SECRET_KEY)
    call_command("changesecret", "SECRET_KEY")
    assert (opaque_id(ada), site_public_key()) == (held_as, subscribed_to)

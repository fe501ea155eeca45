"""A part with other settings or migrations than the database's is refused, and is told why."""

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from common import agreement, startup


@pytest.fixture(autouse=True)
def started(db):
    agreement.check()


def assert_is_refused(client, name, cause):
    with pytest.raises(CommandError, match=cause):
        agreement.check()
    report = client.get("/readyz")
    assert (report.status_code, report.json()["disagrees_on"]) == (503, [name])


@pytest.mark.parametrize(
    "change",
    [lambda: call_command("changesettings"), lambda: startup.migrate(changes_settings=True)],
    ids=["by command", "by starting the whole site"],
)
@pytest.mark.parametrize(
    ("name", "value"),
    [("ACESUP_TIME_ZONE", "Asia/Tokyo"), ("ACESUP_RULES", "strict"), ("ACESUP_ACCESS", "private")],
)
def test_another_setting_is_refused_until_it_is_changed_on_purpose(
    client, settings, name, value, change
):
    old = getattr(settings, name)
    setattr(settings, name, value)
    assert_is_refused(client, name, f"^{name} is {value} here, but the site's is {old}. ")
    with pytest.raises(CommandError, match=r"changesettings$"):
        call_command("make_deals")
    change()
    assert client.get("/readyz").status_code == 200
    setattr(settings, name, old)
    assert_is_refused(client, name, f"the site's is {value}")


def test_a_machine_with_other_secrets_changes_no_setting(settings):
    key, settings.SECRET_KEY = settings.SECRET_KEY, "another key, of at least 32 characters"
    settings.ACESUP_TIME_ZONE = "Asia/Tokyo"
    with pytest.raises(CommandError, match="SECRET_KEY is not the one"):
        call_command("changesettings")
    settings.SECRET_KEY, settings.ACESUP_TIME_ZONE = key, "UTC"
    assert not agreement.disagreements()


def test_a_missed_migration_of_any_app_is_refused(client):
    recorder = MigrationRecorder(connection)
    for migration in MigrationLoader(None).graph.leaf_nodes():
        recorder.record_unapplied(*migration)
        assert_is_refused(client, "migrations", "run `migrate` first")
        recorder.record_applied(*migration)


def test_a_migration_of_a_later_release_is_refused(client):
    MigrationRecorder(connection).record_applied("games", "9999_later")
    assert_is_refused(client, "migrations", "from a later release")

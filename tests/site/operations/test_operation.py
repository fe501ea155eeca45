import json
import logging
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client

from acesup_site.operations import tasks
from acesup_site.operations.logs import RedactingFormatter
from acesup_site.operations.timing import metrics_folder
from games.services import deals
from tests.support.factories import TOMORROW, finish, make_deal


def test_health_needs_no_database(client):
    assert client.get("/healthz").json() == {"status": "ok"}


def test_readiness_tells_of_each_part(client, deal, clock):
    make_deal(TOMORROW)
    for queue in ("daily", "analysis"):
        assert client.get("/readyz").json()["status"] == "degraded"
        tasks.heartbeat(queue)
    clock.shift(timedelta(seconds=30))
    report = client.get("/readyz").json()
    assert min(report.pop("heartbeat_age").values()) >= 30
    assert (report.pop("mails_failing"), report.pop("disagrees_on")) == (0, [])
    assert (report.pop("disk_full"), report.pop("jobs_failing")) == (False, {})
    assert report.pop("unmeasured_age") == 0
    assert report == {"status": "ok", "database": True, "broker": True, "deals_ready": 2}
    clock.shift(timedelta(minutes=5))
    assert client.get("/readyz").json()["status"] == "degraded"


def test_a_later_deal_does_not_stand_in_for_tomorrows(client, deal):
    make_deal(TOMORROW + timedelta(days=1))
    for queue in ("daily", "analysis"):
        tasks.heartbeat(queue)
    report = client.get("/readyz").json()
    assert (report["status"], report["deals_ready"]) == ("degraded", 1)


def test_readiness_names_a_job_that_fails(client, deal, monkeypatch):
    def fail(*arguments):
        raise RuntimeError

    make_deal(TOMORROW)
    for queue in ("daily", "analysis"):
        tasks.heartbeat(queue)
    monkeypatch.setattr(deals, "make_deal", fail)
    deals.order_deal(deal.series, TOMORROW + timedelta(days=1))
    deals.make_ordered_deals()
    report = client.get("/readyz").json()
    assert (report["status"], report["jobs_failing"]) == ("degraded", {"deals": 1})


def test_a_game_that_waits_long_for_its_marks_is_told_of(client, ada, deal, clock, settings):
    settings.ACESUP_METRICS_TOKEN = "scraper"
    make_deal(TOMORROW)
    finish(ada, deal, 10)
    for queue in ("daily", "analysis"):
        tasks.heartbeat(queue)
    assert client.get("/readyz").json()["status"] == "ok"
    clock.shift(timedelta(seconds=90))
    report = client.get("/readyz").json()
    assert (report["status"], report["unmeasured_age"] >= 90) == ("degraded", True)
    text = client.get("/metrics", headers={"Authorization": "Bearer scraper"}).text
    assert float(text.partition("\nacesup_unmeasured_age_seconds ")[2].split()[0]) >= 90


def test_without_a_token_no_request_counts_are_written(db):
    before = set(metrics_folder().glob("*"))
    Client().get("/healthz")
    assert set(metrics_folder().glob("*")) == before


def test_metrics_need_their_token(client, deal, settings):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.ACESUP_METRICS_TOKEN = "scraper"
    assert client.get("/metrics", headers={"Authorization": "Bearer guess"}).status_code == 404
    Client().get("/")
    text = client.get("/metrics", headers={"Authorization": "Bearer scraper"}).text
    assert "acesup_deals_ready 1.0" in text
    assert 'acesup_request_seconds_count{route="today",status="200"}' in text


def test_logs_are_json_and_hide_secrets(api, deal, caplog):
    caplog.set_level(logging.INFO)
    api.get("deals/today/")
    secrets = [deal.seed, deal.deck, deal.solution, api.token, "/leagues/join/abc-123/"]
    try:
        raise ValueError(f"Failing row contains {secrets}")
    except ValueError:
        logging.getLogger("test").exception("Refused %s", deal.deck.split())
    request, failure = (json.loads(RedactingFormatter().format(each)) for each in caplog.records)
    assert (request["route"], request["status"], request["level"]) == ("api-deal", 200, "INFO")
    assert "Failing row contains" in failure["exc_info"]
    assert not [part for part in [*secrets, "AS", "abc"] if part in json.dumps(failure)]


def test_an_acknowledged_write_is_on_disk(db):
    if connection.vendor == "sqlite":
        wanted = {"PRAGMA journal_mode": "wal", "PRAGMA synchronous": 2}
        assert connection.transaction_mode == "IMMEDIATE"
    else:
        wanted = {"SHOW synchronous_commit": "on"}
    with connection.cursor() as cursor:
        assert {query: cursor.execute(query).fetchone()[0] for query in wanted} == wanted


def test_a_heartbeat_from_before_the_clock_was_set_back_proves_nothing(client, deal, clock):
    make_deal(TOMORROW)
    for queue in ("daily", "analysis"):
        tasks.heartbeat(queue)
    clock.shift(-3600)
    report = client.get("/readyz").json()
    assert (report["status"], report["heartbeat_age"]["daily"]) == ("degraded", None)


@pytest.mark.parametrize(
    ("origin", "cause"), [("null", "no-referrer"), ("https://a.example", "CSRF_TRUSTED_ORIGINS")]
)
def test_a_form_refused_for_its_origin_names_the_cause(db, origin, cause):
    refused = Client(enforce_csrf_checks=True).post("/account/sign-in/", HTTP_ORIGIN=origin)
    assert (refused.status_code, cause in refused.text) == (403, True)


@pytest.mark.parametrize("folder", [".", "/", "tests"])
def test_a_backup_to_a_folder_asks_for_a_files_name(folder):
    with pytest.raises(CommandError, match="is a folder"):
        call_command("backup", folder)

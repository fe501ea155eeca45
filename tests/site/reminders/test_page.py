"""Setting a reminder, and what becomes of it with its account."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.test.utils import override_script_prefix

from acesup_site.accounts.services import delete_player
from acesup_site.reminders.models import Reminder
from acesup_site.reminders.subscriptions import service_of, site_public_key
from games.days import DAY
from tests.site.reminders.steps import PAGE, turn_on, work
from tests.support.factories import PASSWORD, TODAY, at, browser_of, finish_on, make_guest


@pytest.fixture
def arrives(service, clock):
    def arrives():
        clock.move_to(at(TODAY, "18:00"))
        work()
        return len(service.received) == 1

    return arrives


@pytest.mark.parametrize(
    ("endpoint", "is_allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/abc", True),
        ("https://web.push.apple.com/abc", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2bb", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.example.org/a", False),
        ("https://fcm.googleapis.com@example.org/a", False),
        ("https://example.org\\.push.apple.com/a", False),
        ("https://example.org/.push.apple.com/a", False),
        ("https://example.org#.push.apple.com/a", False),
        ("https://fcm.googleapis.com/a\nb", False),
        ("", False),
    ],
)
def test_an_address_is_judged_by_its_text(endpoint, is_allowed):
    assert bool(service_of(endpoint)) == is_allowed


def test_the_sites_key_comes_from_its_first_secret(settings, db):
    settings.SECRET_KEY = "a secret that a backup has kept for years"
    # Every subscription would stop working if this changed.
    assert site_public_key().startswith("BBNVHh7xiOhKfPTaHiDmXayo2n4n1dcTVzgI")


def test_a_guest_turns_it_on_and_off_and_a_double_tap_does_no_harm(service, arrives):
    guest, subscription = make_guest(), service.subscribe()
    browser = turn_on(guest, service, **subscription)
    turn_on(guest, service, browser, **subscription)
    assert "on, in this browser" in browser.get(PAGE).text
    for _tap in range(2):
        assert "is off" in browser.post(f"{PAGE}off/", follow=True).text
    assert not arrives()


def test_another_browser_can_take_it_over(ada, service, arrives):
    turn_on(ada, service)
    other = browser_of(ada)
    assert "in another of your browsers" in other.get(PAGE).text
    turn_on(ada, service, other)
    assert arrives() and service.paths == ["/push/1"]


def test_a_browser_is_reminded_for_its_latest_player_only(ada, service):
    subscription = service.subscribe()
    turn_on(make_guest(), service, **subscription)
    turn_on(ada, service, **subscription)
    assert Reminder.objects.get().player == ada


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"hour": "24"}, "valid choice"),
        ({"time_zone": "Nowhere/City"}, "not one that the site knows"),
        ({"endpoint": "https://push.example.org/a"}, "does not send to"),
        ({"endpoint": "x" * 2001}, "does not send to"),
        ({"p256dh": "B" + "A" * 86}, "did not set up"),
        ({"p256dh": "é"}, "did not set up"),
        ({"auth": "AAAA"}, "did not set up"),
        ({"auth": ""}, "did not set up"),
    ],
)
def test_bad_input_is_explained_and_loses_nothing(ada, service, fields, told):
    browser, before = turn_on(ada, service), list(Reminder.objects.values())
    answer = browser.post(PAGE, {"hour": 9, "time_zone": "UTC", **service.subscribe(), **fields})
    assert told in answer.text
    assert list(Reminder.objects.values()) == before


def test_changes_are_rate_limited(ada, settings, clock):
    settings.ACESUP_RATE_LIMITS = True
    browser = browser_of(ada)
    assert [browser.post(PAGE).status_code for _try in range(31)][-2:] == [200, 429]


def test_a_visitor_is_asked_to_sign_in(db):
    assert Client().get(PAGE).url.startswith("/account/sign-in/")


def test_signing_out_stops_it(ada, service, arrives):
    turn_on(ada, service).post("/account/sign-out/")
    assert "Turn on" in browser_of(ada).get(PAGE).text
    assert not arrives() and not Reminder.objects.exists()


@pytest.mark.parametrize(("page", "name"), [("sign-in", "ada"), ("sign-up", "cy")])
def test_a_guest_keeps_it_with_an_account(ada, service, arrives, page, name):
    browser = turn_on(make_guest(), service)
    browser.post(f"/account/{page}/", {"username": name, "password": PASSWORD})
    assert arrives() and Reminder.objects.get().player.username == name


def test_it_is_exported_and_deleted_with_the_account(ada, service):
    export = turn_on(ada, service, hour=7).get("/account/export/").getvalue()
    (exported,) = json.loads(export)["reminders"]
    assert (exported["hour"], exported["endpoint"]) == (7, f"{service.origin}/push/0")
    assert Reminder.objects.get().auth not in export.decode()
    delete_player(ada)
    assert not Reminder.objects.exists()


@pytest.mark.parametrize(
    ("damage", "left"),
    [({"due_at": at(TODAY + 9 * DAY, "18:00")}, [at(TODAY, "18:00")]), ({"endpoint": "x"}, [])],
)
def test_audit_finds_and_mends_a_reminder_that_would_not_come(ada, service, damage, left):
    turn_on(ada, service)
    call_command("audit", stdout=StringIO())
    Reminder.objects.update(**damage)
    with pytest.raises(CommandError, match="Differences: 1"):
        call_command("audit", stdout=StringIO())
    call_command("audit", "--rebuild", stdout=StringIO())
    assert list(Reminder.objects.values_list("due_at", flat=True)) == left


def test_the_result_offers_it_from_the_third_day_until_it_is_on(ada, service):
    browser, offers = browser_of(ada), []
    for days_ago in (2, 1, 0):
        result = f"/games/{finish_on(TODAY - days_ago * DAY, ada, 5).id}/result/"
        offers.append("Get a daily reminder" in browser.get(result).text)
    turn_on(ada, service, browser)
    assert [*offers, "Get a daily reminder" in browser.get(result).text] == [
        False,
        False,
        True,
        False,
    ]


def test_it_works_under_a_sub_path(ada, settings):
    settings.STATIC_URL, browser = "/aces/static/", browser_of(ada)
    with override_script_prefix("/aces/"):
        assert 'data-worker="/aces/service-worker.js"' in browser.get(PAGE).text
        worker = browser.get("/service-worker.js").text
    assert 'importScripts("/aces/static/reminders/notifications.js")' in worker

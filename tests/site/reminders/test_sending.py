"""When reminders are sent, and what comes of a push service's answers."""

import subprocess
import sys
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.urls import reverse
from django.utils import timezone, translation

from acesup_site.celery import app
from acesup_site.reminders import push, tasks
from acesup_site.reminders.models import Reminder
from acesup_site.reminders.schedule import latest_time, next_time
from acesup_site.reminders.sending import ReminderJob
from common.players.models import Player
from games.days import DAY
from games.models import Deal
from tests.site.reminders.steps import PAGE, turn_on, work
from tests.support.factories import TODAY, TOMORROW, at, browser_of, finish, make_deal, make_guest
from tests.support.processes import ROOT, wait_for
from tests.support.push import PushService
from tests.support.threads import at_once

FAILED = "Your reminder could not be sent"


@pytest.fixture
def sent_by(service, clock):
    """Runs a worker at a time, and returns how many messages have arrived in all."""

    def sent_by(clock_time, day=TODAY):
        clock.move_to(at(day, clock_time))
        if not Deal.objects.filter(date=day).exists():
            make_deal(day)
        work()
        return len(service.received)

    return sent_by


def test_a_reminder_arrives_once_at_the_players_hour(ada, service, sent_by):
    browser = turn_on(ada, service, hour=20, time_zone="Asia/Calcutta")
    assert [sent_by(each) for each in ("14:29", "14:30", "14:31", "23:00")] == [0, 1, 1, 1]
    (received,) = service.received
    assert received.message["title"] == "Aces Up Daily"
    assert "deal is waiting" in received.message["body"]
    assert received.urgency == "high"
    assert 3500 < received.seconds_to_live <= 3600
    assert f'data-key="{received.site_key}"' in browser.get(PAGE).text
    assert sent_by("14:30", TOMORROW) == 2


def test_the_task_sends(ada, service, clock, monkeypatch):
    task = app.tasks[tasks.send_reminders.task_name]
    monkeypatch.setattr(task, "apply_async", lambda args, queue: task(*args))
    turn_on(ada, service)
    clock.move_to(at(TODAY, "18:00"))
    task()
    assert len(service.received) == 1


def test_the_message_is_worded_in_the_language_of_the_request(ada, service, sent_by, monkeypatch):
    monkeypatch.setattr("acesup_site.reminders.services.get_language", lambda: "de")
    monkeypatch.setattr("acesup_site.reminders.sending._", lambda text: translation.get_language())
    turn_on(ada, service)
    sent_by("18:00")
    assert [service.received[0].message[each] for each in ("body", "lang")] == ["de", "de"]


def test_there_is_none_on_a_day_that_was_played(ada, deal, service, sent_by):
    turn_on(ada, service)
    finish(ada, deal, 5)
    assert (sent_by("18:00"), sent_by("18:00", TOMORROW)) == (0, 1)


def test_a_late_one_is_dropped(ada, service, sent_by):
    turn_on(ada, service)
    assert (sent_by("19:00"), sent_by("18:59", TOMORROW)) == (0, 1)


def test_a_message_does_not_outlive_its_deal(ada, service, sent_by):
    turn_on(ada, service, hour=5, time_zone="Asia/Kolkata")
    assert sent_by("23:30") == 1
    assert 1700 < service.received[0].seconds_to_live <= 1800


@pytest.mark.parametrize("change", [{"hour": 20}, {"hour": 6, "time_zone": "Asia/Tokyo"}])
def test_a_new_hour_or_browser_gets_no_second_one(ada, service, sent_by, change):
    turn_on(ada, service)
    assert sent_by("18:00") == 1
    turn_on(ada, service, **change)
    assert (sent_by("20:00"), sent_by("21:00")) == (1, 1)


@pytest.mark.parametrize(("day", "hour"), [(date(2026, 3, 28), 2), (date(2026, 10, 24), 2)])
def test_a_change_of_the_clocks_gives_one_a_day(ada, service, clock, sent_by, day, hour):
    clock.move_to(at(day - DAY, "12:00"))
    turn_on(ada, service, hour=hour, time_zone="Europe/Berlin")
    totals = [
        [sent_by(f"0{each}:00", day + days * DAY) for each in range(4)][-1] for days in range(3)
    ]
    assert totals == [1, 2, 3]


@pytest.mark.parametrize("zone", ["America/Santiago", "Australia/Lord_Howe", "Europe/London"])
@pytest.mark.parametrize("hour", [0, 1, 2, 23])
def test_an_hour_falls_once_on_every_date_of_a_year(zone, hour):
    zone = ZoneInfo(zone)
    times = [next_time(hour, zone, datetime(2026, 1, 1, tzinfo=UTC))]
    for _day in range(365):
        times.append(next_time(hour, zone, times[-1]))
        assert latest_time(hour, zone, times[-1] - timedelta(seconds=1)) == times[-2]
        assert times[-1].astimezone(zone).date() - times[-2].astimezone(zone).date() == DAY


@pytest.mark.django_db(transaction=True)
def test_two_workers_send_each_reminder_once(service, clock):
    for _guest in range(10):
        turn_on(make_guest(), service)
    clock.move_to(at(TODAY, "18:00"))
    at_once([work, work])
    assert sorted(service.paths) == sorted(service.browsers)


def test_a_worker_that_never_hears_the_answer_causes_no_second_one(ada, service, clock, sent_by):
    turn_on(ada, service)
    clock.move_to(at(TODAY, "18:00"))
    service.is_answering.clear()
    job = ReminderJob()
    job()
    service.is_answering.set()
    wait_for(lambda: service.received)
    assert sent_by("18:10") == 1


def test_a_fortnight_of_being_ignored_stops_it(ada, service, sent_by):
    turn_on(ada, service)
    assert [sent_by("18:00", TODAY + days * DAY) for days in range(3)] == [1, 2, 3]
    finish(ada, Deal.objects.get(date=TODAY + 2 * DAY), 5)
    assert [sent_by("18:00", TODAY + days * DAY) for days in range(3, 19)][-3:] == [17, 17, 17]
    assert not Reminder.objects.exists()


@pytest.mark.parametrize("status", [404, 410])
def test_a_dead_subscription_gets_no_more_and_is_deleted(ada, service, sent_by, client, status):
    browser = turn_on(ada, service)
    service.answers.append((status, {}))
    sent_by("18:00")
    assert client.get("/readyz").json()["jobs_failing"] == {}
    assert sent_by("18:00", TOMORROW) == 0
    assert FAILED in browser.get(PAGE).text
    sent_by("18:01", TODAY + 14 * DAY)
    assert (service.paths, Reminder.objects.exists()) == (["/push/0"], False)


@pytest.mark.parametrize(
    ("host", "contact"),
    [("aces.example.org:8443", "https://aces.example.org")]
    + [
        (host, "mailto:nobody@example.com")
        for host in ("localhost:8000", "pi.local", "nas", "192.168.1.5", "[::1]:8000")
    ],
)
def test_the_sites_contact_is_never_a_private_host(ada, service, sent_by, host, contact):
    turn_on(ada, service)
    Reminder.objects.update(site_host=host)
    sent_by("18:00")
    assert service.received[0].contact == contact


@pytest.mark.parametrize(
    "answer",
    [
        (403, {}, b'{"reason": "BadJwtToken",\n"for": "/push/0"}'),
        (403, {"X-WNS-Error-Description": "BadJwtToken " + "secret" * 9}),
    ],
)
def test_a_refusal_is_logged_and_its_player_told(ada, deal, service, sent_by, caplog, answer):
    browser = turn_on(ada, service)
    service.answers.append(answer)
    sent_by("18:00")
    assert "BadJwtToken" in caplog.text
    assert "/push/0" not in caplog.text and "secret" not in caplog.text
    page = browser.get(PAGE).text
    assert FAILED in page and "reminder is on" not in page and "data-is-here" not in page
    result = reverse("result", args=[finish(ada, deal, 5).pk])
    assert FAILED in browser.get(result).text
    turn_on(ada, service, browser)
    assert FAILED not in browser.get(PAGE).text + browser.get(result).text


def test_only_its_own_browser_replaces_a_subscription(ada, service, sent_by):
    browser, other, address = turn_on(ada, service), browser_of(ada), f"{PAGE}subscription/"
    service.answers.append((410, {}))
    sent_by("18:00")
    held = browser.get(address).json()["endpoint"]
    assert other.get(address).json() == {}
    other.post(address, service.subscribe())
    browser.post(address, service.subscribe() | {"endpoint": held})
    assert browser.post(address, service.subscribe() | {"endpoint": "none"}).status_code == 400
    assert FAILED in browser.get(PAGE).text
    browser.post(address, service.subscribe())
    assert FAILED not in browser.get(PAGE).text
    assert (sent_by("18:00", TOMORROW), service.paths) == (1, ["/push/0", "/push/4"])


@pytest.mark.parametrize("status", [302, 307, 403, 500, None])
def test_no_redirect_is_followed_and_no_doubtful_send_repeated(
    ada, service, sent_by, caplog, status
):
    turn_on(ada, service)
    service.answers.append((status, {"Location": f"{service.origin}/elsewhere"}))
    assert (sent_by("18:00"), sent_by("18:30"), service.paths) == (0, 0, ["/push/0"])
    assert "was not sent" in caplog.text and "/push/0" not in caplog.text
    assert sent_by("18:00", TOMORROW) == 1


@pytest.mark.parametrize(("wait", "expected"), [("600", [0, 0, 1, 1]), ("7200", [0, 0, 0, 0])])
@pytest.mark.parametrize("status", [406, 429])
def test_a_busy_service_is_tried_again_until_it_is_late(
    ada, service, sent_by, status, wait, expected
):
    turn_on(ada, service)
    service.answers.append((status, {"Retry-After": wait}))
    assert [sent_by(each) for each in ("18:00", "18:09", "18:11", "20:01")] == expected
    assert sent_by("18:00", TOMORROW) == expected[-1] + 1


def test_a_failure_shows_in_the_health_checks_until_it_is_mended_or_old(
    ada, service, sent_by, client
):
    def failing(clock_time, day=TODAY):
        sent_by(clock_time, day)
        return client.get("/readyz").json()["jobs_failing"]

    turn_on(ada, service)
    service.answers = [(503, {})]
    assert [failing("18:00"), failing("18:06")] == [{"reminders": 1}, {}]
    service.answers = [(403, {})]
    assert [failing("18:00", TOMORROW), failing("19:01", TOMORROW)] == [{"reminders": 1}, {}]


def test_a_service_that_is_down_is_tried_again(ada, service, sent_by):
    turn_on(ada, service)
    service.stop()
    sent_by("18:00")
    reminder = Reminder.objects.get()
    assert reminder.sent_at is None
    assert timezone.now() < reminder.due_at < at(TODAY, "18:06")


def test_a_silent_service_holds_up_neither_the_worker_nor_another(
    service, settings, clock, monkeypatch
):
    monkeypatch.setattr(push, "MOST_AT_ONCE", 2)
    silent, job = PushService(), ReminderJob()
    silent.is_answering.clear()
    settings.ACESUP_PUSH_SERVICES = [silent.origin, service.origin]
    for each in [silent] * 5 + [service] * 5:
        turn_on(make_guest(), each)
    clock.move_to(at(TODAY, "18:00"))
    wait_for(lambda: job() and len(service.received) == 5)
    assert len(silent.paths) == 2
    silent.is_answering.set()
    wait_for(lambda: not job())
    silent.stop()
    assert len(silent.received) == 5


@pytest.mark.parametrize("cause", ["closed account", "site made private", "service unlisted"])
def test_there_is_none_for_whoever_is_shut_out(service, settings, sent_by, cause):
    turn_on(make_guest(), service)
    if cause == "closed account":
        Player.objects.update(is_active=False)
    elif cause == "site made private":
        settings.ACESUP_ACCESS = "private"
    else:
        settings.ACESUP_PUSH_SERVICES = []
    assert (sent_by("18:00"), service.paths) == (0, [])


def test_a_site_with_no_reminder_due_does_not_load_the_push_library():
    code = (
        "from django.core.management import call_command; import sys;"
        "call_command('migrate', verbosity=0);"
        "import acesup_site.urls, acesup_site.reminders.tasks as tasks; tasks.send_reminders();"
        "print({'pywebpush', 'aiohttp'} & set(sys.modules))"
    )
    command = [sys.executable, "manage.py", "shell", "--settings=tests.settings", "-v0", "-c", code]
    environment = {"PYTHONPATH": str(ROOT)}
    assert subprocess.check_output(command, cwd=ROOT, env=environment, text=True) == "set()\n"

"""What a player and a worker do in these tests."""

from acesup_site.reminders.sending import ReminderJob
from tests.support.factories import browser_of

PAGE = "/account/reminder/"


def turn_on(player, service, browser=None, **fields):
    browser = browser or browser_of(player)
    answer = browser.post(PAGE, {"hour": 18, "time_zone": "UTC", **service.subscribe(), **fields})
    assert answer.status_code == 302, answer.text
    return browser


def work():
    """Start a worker, and let it run until nothing is pending."""
    job = ReminderJob()
    while job():
        pass

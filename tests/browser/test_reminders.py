"""Reminders in Chromium. Only the browser's link to its maker's push service is replaced."""

import json

import pytest
from playwright.sync_api import expect

from acesup_site.reminders.models import Reminder
from games.days import DAY
from tests.site.reminders.steps import PAGE, work
from tests.support.factories import TODAY, finish_on, make_guest
from tests.support.processes import wait_for
from tests.support.push import PushService

NO_PUSH = "delete window.PushManager;"
REPLACE = "(made) => { PushManager.prototype.getSubscription = async () => ({toJSON: () => made}) }"
DROP = """(made) => {
    PushManager.prototype.getSubscription = async () => null;
    PushManager.prototype.subscribe = async () => ({ toJSON: () => made });
}"""


@pytest.fixture
def service(settings):
    service = PushService()
    settings.ACESUP_PUSH_SERVICES = [service.origin]
    yield service
    service.stop()


@pytest.fixture
def regular(deal):
    guest = make_guest()
    for days_ago in (2, 1, 0):
        finish_on(TODAY - days_ago * DAY, guest, 5)
    return guest


def subscribe_to(service, page):
    keys = service.subscribe()
    subscription = json.dumps({"endpoint": keys.pop("endpoint"), "keys": keys})
    page.add_init_script(
        f"const made = {{ toJSON: () => ({subscription}), unsubscribe() {{}} }};"
        "PushManager.prototype.getSubscription = async () => (localStorage.made ? made : null);"
        "PushManager.prototype.subscribe = async () => (localStorage.made = true) && made;"
    )


def test_the_offer_leads_to_a_notification_and_is_made_once(new_device, regular, service, clock):
    page = new_device(regular, permissions=["notifications"], timezone_id="Asia/Kolkata")
    subscribe_to(service, page)
    page.goto("/")
    page.get_by_role("link", name="Get a daily reminder").click()
    page.go_back()
    page.reload()
    expect(page.locator("#share")).to_be_visible()
    page.wait_for_load_state("networkidle")
    expect(page.get_by_text("Get a daily reminder")).to_be_hidden()

    page.goto(PAGE)
    page.get_by_label("Remind me at").select_option("9")
    page.get_by_role("button", name="Turn on").dblclick()
    expect(page.get_by_text("on, in this browser")).to_be_visible()
    reminder = Reminder.objects.get()
    assert reminder.due_at.strftime("%H:%M") == "03:30"

    finish_on(TODAY + DAY, make_guest(), 5)
    clock.move_to(reminder.due_at)
    work()
    (received,) = service.received
    tools, workers = page.context.new_cdp_session(page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: workers.extend(e["registrations"])
    )
    tools.send("ServiceWorker.enable")
    wait_for(lambda: page.wait_for_timeout(50) or workers, 10)
    target = {"origin": workers[0]["scopeURL"], "registrationId": workers[0]["registrationId"]}
    tools.send("ServiceWorker.deliverPushMessage", {**target, "data": json.dumps(received.message)})
    page.wait_for_timeout(500)
    shown = """navigator.serviceWorker.ready
        .then((worker) => worker.getNotifications()).then((all) => all.map((each) => each.body))"""
    assert wait_for(lambda: page.evaluate(shown), 10) == [received.message["body"]]

    page.get_by_role("button", name="Turn off").click()
    expect(page.get_by_role("button", name="Turn on")).to_be_enabled()


def test_a_subscription_that_the_browser_replaced_is_taken_up(new_device, ada, service):
    page = new_device(ada, permissions=["notifications"])
    subscribe_to(service, page)
    page.goto(PAGE)
    page.get_by_role("button", name="Turn on").click()
    expect(page.get_by_text("on, in this browser")).to_be_visible()
    (worker,) = page.context.service_workers

    def replace(give=REPLACE):
        keys = service.subscribe()
        endpoint = keys.pop("endpoint")
        worker.evaluate(give, {"endpoint": endpoint, "keys": keys})
        return lambda: page.wait_for_timeout(50) or Reminder.objects.get().endpoint == endpoint

    is_held = replace()
    worker.evaluate("dispatchEvent(new ExtendableEvent('pushsubscriptionchange'))")
    wait_for(is_held, 10)
    # Pages send their message only where static files are hashed, which they are not here.
    tell = "navigator.serviceWorker.ready.then(({ active }) => active.postMessage(null))"
    for change in (REPLACE, DROP):
        is_held = replace(change)
        page.evaluate(tell)
        wait_for(is_held, 10)


@pytest.mark.parametrize("lost", ["subscription", "permission"])
def test_the_page_says_when_this_browser_has_lost_its_reminder(new_device, ada, service, lost):
    page = new_device(ada, permissions=["notifications"])
    subscribe_to(service, page)
    page.goto(PAGE)
    page.get_by_role("button", name="Turn on").click()
    expect(page.get_by_text("on, in this browser")).to_be_visible()
    if lost == "subscription":
        page.evaluate("localStorage.clear()")
    else:
        page.context.clear_permissions()
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("no longer gets your reminder")
    expect(page.get_by_text("on, in this browser")).to_be_hidden()

    page.context.grant_permissions(["notifications"])
    page.context.set_offline(True)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text("Check your connection")
    page.context.set_offline(False)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("on, in this browser")).to_be_visible()


def test_an_iphones_tab_gets_no_offer_and_is_told_of_the_home_screen(new_device, regular):
    page = new_device(regular, permissions=["notifications"])
    page.add_init_script(f"{NO_PUSH} navigator.standalone = false;")
    page.goto("/", wait_until="networkidle")
    expect(page.locator("#share")).to_be_visible()
    expect(page.get_by_text("Get a daily reminder")).to_be_hidden()
    page.goto(PAGE)
    expect(page.get_by_role("alert")).to_contain_text("Add to Home Screen")
    expect(page.get_by_role("button", name="Turn on")).to_be_hidden()


@pytest.mark.parametrize(
    ("permission", "told"), [("denied", "does not allow"), ("granted", "could not set up")]
)
def test_a_refusal_is_explained_and_can_be_retried(new_device, ada, permission, told):
    page = new_device(ada)
    page.add_init_script(
        f"Notification.requestPermission = async () => '{permission}';"
        "PushManager.prototype.subscribe = () => Promise.reject(new Error());"
    )
    page.goto(PAGE)
    page.get_by_role("button", name="Turn on").click()
    expect(page.get_by_role("alert")).to_contain_text(told)
    expect(page.get_by_role("button", name="Turn on")).to_be_enabled()
    assert not Reminder.objects.exists()

import pytest
from playwright.sync_api import expect

from acesup_site.accounts.models import Player
from tests.support.factories import PASSWORD, finish, make_guest

pytestmark = pytest.mark.slow


def fill_in_sign_up(new_device, deal):
    guest = make_guest()
    finish(guest, deal, 40)
    page = new_device(guest)
    page.goto("/account/sign-up/")
    page.get_by_label("Name").fill("ada")
    page.get_by_label("Password").fill(PASSWORD)
    return page


def test_a_second_tap_signs_up_although_the_first_answer_was_dropped(new_device, deal):
    page = fill_in_sign_up(new_device, deal)
    before = page.context.cookies()
    page.evaluate("""async () => {
        const body = new URLSearchParams(new FormData(document.querySelector("main form")));
        await fetch("", { method: "POST", body, redirect: "manual" });
    }""")
    assert Player.objects.named("ada")
    page.context.clear_cookies()
    page.context.add_cookies(before)
    page.get_by_role("button", name="Sign up").tap()
    expect(page.get_by_text("Welcome, ada")).to_be_visible()
    assert page.request.get("/api/v1/me/").json()["played"] == 1


def test_a_form_on_its_way_looks_busy_and_is_not_sent_again(new_device, deal):
    page = fill_in_sign_up(new_device, deal)
    taps = page.evaluate("""() => {
        const form = document.querySelector("main form");
        return [1, 2].map(() => {
            const tap = new Event("submit", { bubbles: true, cancelable: true });
            return [form.dispatchEvent(tap), form.ariaBusy];
        });
    }""")
    assert taps == [[True, "true"], [False, "true"]]

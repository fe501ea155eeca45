import pytest
from playwright.sync_api import expect

from common.players.models import Player
from tests.support.factories import PASSWORD, finish, make_guest
from tests.support.forms import FORMS, prepare_form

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


# Fills in the form that has the given fields, and taps its button twice before an answer can come.
TAP_TWICE = """([fields, action]) => {
    const has = (form, [name, value]) => [...form.elements].some((field) =>
        field.name === name && (field.type !== "submit" || field.value === value));
    const form = [...document.querySelectorAll(action ? "form" : "main form")].find((each) =>
        each.getAttribute("method") === "post" &&
        (!action || each.getAttribute("action") === action) &&
        Object.entries(fields).every((entry) => has(each, entry)));
    let button = null;
    for (const field of form.elements) {
        const value = fields[field.name];
        if (value === undefined) continue;
        if (field.type === "submit") button = field.value === value ? field : button;
        else if (["radio", "checkbox"].includes(field.type)) field.checked = field.value === value;
        else field.value = value;
    }
    form.noValidate = true;
    const refused = [];
    addEventListener("submit", (event) => refused.push(event.defaultPrevented));
    form.requestSubmit(button);
    form.requestSubmit(button);
    return refused;
}"""


@pytest.mark.parametrize("name", FORMS)
def test_every_form_is_sent_once_on_a_double_tap(new_device, ada, deal, settings, name):
    settings.ACESUP_SENDS_MAIL = True
    player, address, fields, action = prepare_form(name, ada, deal)
    page, posts = new_device(player), []
    page.goto(address)
    page.on("response", lambda sent: sent.request.method == "POST" and posts.append(sent.status))
    if page.locator("#room").count() and name != "leave a room":
        # A room's script sends its forms, and the page stays.
        with page.expect_response(lambda sent: sent.request.redirected_from) as landing:
            page.evaluate(TAP_TWICE, [fields, action])
    else:
        with page.expect_navigation() as landing:
            assert page.evaluate(TAP_TWICE, [fields, action]) == [False, True]
    assert (posts, landing.value.status) == ([302], 200)


def test_offline_a_form_says_so_and_keeps_what_was_typed(new_device, deal):
    page = fill_in_sign_up(new_device, deal)
    page.context.set_offline(True)
    for button in ("Deutsch", "Sign up"):
        form = page.locator("form:visible", has=page.get_by_role("button", name=button))
        form.get_by_role("button", name=button).tap()
        expect(form.get_by_role("alert")).to_contain_text("No connection")
    page.context.set_offline(False)
    page.get_by_role("button", name="Sign up").tap()
    page.wait_for_selector("html[data-named]")
    assert Player.objects.named("ada")

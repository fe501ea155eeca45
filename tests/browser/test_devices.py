import pytest
from playwright.sync_api import expect

from acesup_site.accounts.services import update_player
from tests.browser.pages import check
from tests.support.factories import PASSWORD, finish, make_guest

pytestmark = pytest.mark.slow


def test_a_player_takes_a_name_and_moves_to_a_second_device_with_their_game(new_device, deal):
    phone = new_device(finish(make_guest(), deal, 40).player)
    phone.goto("/account/sign-up/?next=/account/")
    phone.get_by_label("Name").fill("Kim")
    phone.get_by_role("button", name="Sign up").dblclick()
    phone.get_by_role("button", name="Play on another device").dblclick()
    code = phone.locator("#device-code").inner_text()
    check(phone)

    laptop = new_device()
    laptop.goto("/account/sign-in/")
    laptop.get_by_role("link", name="Sign in with a code").tap()
    laptop.get_by_label("Code").fill(code.lower())
    check(laptop)
    laptop.get_by_role("button", name="Sign in").dblclick()
    expect(laptop.get_by_text("This device now plays as Kim").first).to_be_attached()
    assert laptop.request.get("/api/v1/me/").json()["played"] == 1

    phone.reload()
    check(phone)
    phone.locator("summary", has_text="Sign out").tap()
    phone.get_by_role("main").get_by_role("button", name="Sign out").tap()
    expect(phone.get_by_text("That device is signed out")).to_be_visible()
    assert laptop.request.get("/api/v1/me/").status == 401


def test_a_long_address_fits_and_an_old_tab_signs_out(new_device, ada, settings):
    settings.ACESUP_SENDS_MAIL = True
    update_player(ada, email=f"{'a' * 60}@{'b' * 60}.example.org")
    old_tab = new_device(ada)
    old_tab.goto("/account/")
    check(old_tab)
    new_tab = old_tab.context.new_page()
    new_tab.goto("/account/sign-in/")
    new_tab.get_by_label("Name").fill("ada")
    new_tab.get_by_label("Password").fill(PASSWORD)
    with new_tab.expect_navigation():
        new_tab.get_by_role("button", name="Sign in").tap()
    with old_tab.expect_navigation() as answer:
        old_tab.locator("[action$='/account/sign-out/']").evaluate("form => form.requestSubmit()")
    assert answer.value.status == 200
    assert old_tab.request.get("/api/v1/me/").status == 401

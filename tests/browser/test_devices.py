import pytest
from playwright.sync_api import expect

from tests.browser.pages import check
from tests.support.factories import finish, make_guest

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
    phone.get_by_role("main").get_by_role("button", name="Sign out").tap()
    expect(phone.get_by_text("That device is signed out")).to_be_visible()
    assert laptop.request.get("/api/v1/me/").status == 401

from datetime import timedelta

import pytest
from django.conf import settings
from django.test import Client

from tests.support.factories import PASSWORD, browser_of, make_guest, make_player

pytestmark = pytest.mark.usefixtures("deal")
OWN = settings.SESSION_COOKIE_NAME


def is_signed_in(browser):
    return browser.get("/api/v1/me/").status_code == 200


def test_a_guest_with_a_plain_cookie_keeps_their_session_when_another_site_takes_the_name():
    browser = Client()
    browser.cookies["sessionid"] = browser_of(make_guest()).session.session_key
    assert is_signed_in(browser)
    browser.cookies["sessionid"] = "anothersitesownkey"
    assert is_signed_in(browser)


def test_another_sites_cookies_are_left_alone(ada):
    browser = Client()
    browser.cookies["sessionid"] = "anothersitesownkey"
    browser.cookies["csrftoken"], browser.cookies[settings.CSRF_COOKIE_NAME] = "a" * 32, "b" * 32
    browser.get("/")
    browser.post("/account/sign-in/", {"username": "ada", "password": PASSWORD})
    assert is_signed_in(browser)
    browser.post("/account/sign-out/")
    assert not is_signed_in(browser)
    assert browser.cookies["sessionid"].value == "anothersitesownkey"
    assert browser.cookies["csrftoken"].value == "a" * 32


def test_a_page_that_knows_only_the_plain_names_can_still_send():
    page = Client(enforce_csrf_checks=True, headers={"X-CSRFToken": "a" * 32})
    page.cookies.load({"sessionid": browser_of(make_guest()).session.session_key})
    page.cookies["csrftoken"] = "a" * 32
    answer = page.post("/api/v1/deals/today/games/", {}, "application/json")
    assert answer.status_code == 201
    assert not {"sessionid", "csrftoken"} & set(answer.cookies)


def test_a_session_under_the_plain_name_does_not_return_at_sign_out(ada):
    browser = Client()
    browser.cookies["sessionid"] = browser_of(make_player("bob")).session.session_key
    browser.post("/account/sign-in/", {"username": "ada", "password": PASSWORD})
    assert browser.get("/api/v1/me/").json()["username"] == "ada"
    browser.post("/account/sign-out/")
    assert not is_signed_in(browser)


def test_a_session_lasts_400_days_from_its_last_use(clock):
    browser = browser_of(make_guest())
    for _ in range(3):
        clock.shift(timedelta(days=399))
        assert browser.get("/api/v1/me/").cookies[OWN]["max-age"] == 400 * 24 * 3600
        assert OWN not in browser.get("/api/v1/me/").cookies
    clock.shift(timedelta(days=401))
    assert not is_signed_in(browser)

from datetime import timedelta

import pytest
from django.conf import settings
from django.test import Client

from tests.support.factories import PASSWORD, browser_of, make_guest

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


def test_a_program_that_knows_only_the_plain_names_signs_in_and_out(ada):
    program = Client(enforce_csrf_checks=True)

    def post(path, **fields):
        for name in (OWN, settings.CSRF_COOKIE_NAME):
            program.cookies.pop(name, None)
        token = program.cookies["csrftoken"].value
        return program.post(path, {"csrfmiddlewaretoken": token, **fields})

    program.get("/account/sign-in/")
    post("/account/sign-in/", username="ada", password=PASSWORD)
    assert post("/account/tokens/").url == "/account/tokens/"
    post("/account/sign-out/")
    assert program.cookies["sessionid"].value == ""


def test_a_session_lasts_400_days_from_its_last_use(clock):
    browser = browser_of(make_guest())
    for _ in range(3):
        clock.shift(timedelta(days=399))
        assert browser.get("/api/v1/me/").cookies[OWN]["max-age"] == 400 * 24 * 3600
        assert OWN not in browser.get("/api/v1/me/").cookies
    clock.shift(timedelta(days=401))
    assert not is_signed_in(browser)

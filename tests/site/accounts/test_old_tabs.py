"""Forms from a tab that was opened before the browser last signed in."""

import pytest
from django.test import Client

from acesup_site.accounts.services import sign_up

OLD = {"csrfmiddlewaretoken": "a" * 64}
FROM_THE_TAB = {
    "Accept": "text/html",
    "Origin": "http://testserver",
    "Referer": "http://testserver/account/",
}


@pytest.fixture
def browser(ada):
    browser = Client(enforce_csrf_checks=True, headers=FROM_THE_TAB)
    browser.force_login(ada)
    browser.get("/account/")
    return browser


def is_signed_in(browser):
    return browser.get("/account/").status_code == 200


def test_sign_out_signs_out_even_with_no_cookies_left(browser):
    assert browser.post("/account/sign-out/", OLD).url == "/"
    assert not is_signed_in(browser)
    browser.cookies.clear()
    assert browser.post("/account/sign-out/", OLD).url == "/"


def test_an_old_confirmation_does_not_lose_another_account(browser):
    browser.force_login(sign_up("bob", None, viewer=None))
    assert "lose your account" in browser.post("/account/sign-out/", OLD | {"confirmed": "1"}).text
    assert is_signed_in(browser)


def test_any_other_form_changes_nothing_and_leads_back_to_its_page(browser, ada):
    page = browser.post("/account/", OLD | {"username": "eve"}, follow=True)
    assert (page.request["PATH_INFO"], "out of date" in page.text) == ("/account/", True)
    ada.refresh_from_db()
    assert ada.username == "ada"


def test_a_form_of_another_site_is_still_refused(browser):
    for origin in ("http://elsewhere.test", "null"):
        assert (
            browser.post("/account/sign-out/", OLD, headers={"Origin": origin}).status_code == 403
        )
    del browser.defaults["HTTP_ORIGIN"]
    assert browser.post("/account/sign-out/", OLD).status_code == 403
    assert is_signed_in(browser)

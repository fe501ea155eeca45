"""Confirming an email address, and the links that mail carries."""

import re
from datetime import timedelta

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.test import Client
from django.utils.http import urlsafe_base64_encode

from acesup_site.accounts.reset_mail import send_mails
from common.players.models import DeviceCode, Player, Session
from tests.support.factories import PASSWORD, browser_of

NEW = dict.fromkeys(["new_password1", "new_password2"], "a different long one")


@pytest.fixture
def kim(deal):
    return browser_of(Player.objects.create_user("Kim"))


@pytest.fixture
def link_after(settings, mailoutbox):
    """Sends a form about an address, and returns the link that is mailed there, if any."""
    settings.ACESUP_SENDS_MAIL = True

    def link_after(browser, page, email):
        mailoutbox.clear()
        browser.post(f"/account/{page}/", {"email": email, "name": "Kim", "password": PASSWORD})
        send_mails()
        assert [mail.to for mail in mailoutbox] in ([], [[email]])
        return re.search(r"http://\S+", mailoutbox[0].body)[0] if mailoutbox else None

    return link_after


def stored():
    return Player.objects.values_list("email", "is_email_confirmed").get()


def test_an_address_is_a_way_back_once_its_link_is_opened(kim, link_after):
    link = link_after(kim, "email", "kim@example.org")
    assert "lives only in this browser" in kim.get("/account/").text
    assert link_after(Client(), "reset", "kim@example.org") is None
    for _ in range(2):
        page = kim.get(link, follow=True).text
        assert ("is confirmed" in page, "lives only in this browser" in page) == (True, False)
    assert link_after(Client(), "reset", "kim@example.org")


@pytest.mark.parametrize("access", ["open", "private"])
def test_a_mistyped_address_gives_its_owner_nothing(kim, link_after, mailoutbox, settings, access):
    settings.ACESUP_ACCESS = access
    kim.get(link_after(kim, "email", "kim@example.org"))
    link, elsewhere = link_after(kim, "email", "kin@example.org"), Client()
    assert "Kim" not in mailoutbox[0].body + elsewhere.get(link).text
    elsewhere.post(link, {"name": "a guess"})
    assert stored() == ("kim@example.org", True)
    elsewhere.post(link, {"name": "kim"})
    assert stored() == ("kin@example.org", True)


def test_a_link_confirms_only_its_own_address_and_only_for_a_week(kim, link_after, clock):
    first, second = (link_after(kim, "email", f"{name}@example.org") for name in ("kin", "kim"))
    assert kim.get(first).status_code == 404
    clock.shift(timedelta(days=7, seconds=1))
    assert "has expired" in kim.get(second).text
    assert stored() == ("", False)


def test_a_stored_address_gets_reset_mail_whose_link_confirms_it(kim, link_after, client):
    Player.objects.update(email="kim@example.org")
    assert "not confirmed yet" in kim.get("/account/").text
    client.post(client.get(link_after(client, "reset", "kim@example.org")).url, NEW)
    assert stored() == ("kim@example.org", True)


def test_a_new_password_ends_the_link_to_an_intruders_address(ada, link_after):
    link = link_after(browser_of(ada), "email", "eve@example.org")
    (owner := browser_of(ada)).post("/account/password/", {"old_password": PASSWORD, **NEW})
    assert owner.get(link).status_code == 404


@pytest.mark.parametrize("end", ["an hour", "another address", "no address"])
def test_a_reset_link_ends_after(kim, link_after, client, clock, end):
    Player.objects.update(email="kim@example.org")
    form = client.get(link_after(client, "reset", "kim@example.org")).url
    if end == "an hour":
        clock.shift(timedelta(hours=1))
    elif link := link_after(kim, "email", "new@example.org" if end == "another address" else ""):
        kim.get(link)
    assert "has expired" in client.post(form, NEW).text


def test_a_backup_holds_nothing_that_makes_a_reset_link(ada, link_after, client):
    Player.objects.update(email="ada@example.org")
    ada.refresh_from_db()
    client.get(link := link_after(client, "reset", ada.email))
    assert link.split("/")[-2] not in str([*Session.objects.values(), *DeviceCode.objects.values()])
    uid = urlsafe_base64_encode(str(ada.pk).encode())
    for token in (default_token_generator.make_token(ada), DeviceCode.objects.get().digest):
        assert "has expired" in Client().get(f"/account/reset/{uid}/{token}/").text

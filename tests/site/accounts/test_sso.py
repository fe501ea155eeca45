"""Single sign-on, against a real OpenID Connect provider on loopback."""

import re
from datetime import timedelta
from html import unescape
from urllib.parse import parse_qsl, urlsplit

import pytest
import requests
from django.core.management import call_command
from django.test import Client

from acesup_site.accounts.access.models import Invitation
from acesup_site.accounts.reset_mail import send_mails
from acesup_site.accounts.tasks import purge_expired
from common.players.models import Player, Session
from games.services.games import start_numbered
from tests.support.factories import (
    PASSWORD,
    browser_of,
    make_guest,
    make_player,
    pick_the_known_deal,
)
from tests.support.processes import free_port, running_provider

NEW = dict.fromkeys(["new_password1", "new_password2"], "a different long one")


@pytest.fixture(scope="module")
def issuer():
    with running_provider() as address:
        yield address


@pytest.fixture(autouse=True)
def configured(settings, db, issuer, monkeypatch):
    # Signing on leads to the front page, which would pick a real deal.
    monkeypatch.setattr("games.services.deals.pick_in_subprocess", pick_the_known_deal)
    settings.OIDC_ISSUER, settings.OIDC_NAME = issuer, "Acme"
    settings.OIDC_CLIENT_ID, settings.OIDC_CLIENT_SECRET = "aces", "secret"


def answer_for(client, query="", *, sub, allow=True):
    """The address to which the provider sends the browser back, after its consent form."""
    asked = client.get(f"/account/sso/{query}").url
    form = {**dict(parse_qsl(urlsplit(asked).query)), "allow": allow}
    return requests.post(asked, form, headers={"X-Person": sub}, allow_redirects=False).next.url


def sign_on(client, subject, query=""):
    return client.get(answer_for(client, query, sub=subject), follow=True)


def join(client, subject, name, query=""):
    sign_on(client, subject, query)
    return client.post("/account/sso/name/", {"username": name})


def who(client):
    return client.get("/api/v1/me/").json().get("username")


def test_a_guest_keeps_their_games_on_the_first_sign_on_and_on_later_ones():
    first, later = make_guest(), make_guest()
    games = {
        start_numbered(guest, 7, "standard", ["d"], finish=True).id for guest in (first, later)
    }
    phone, laptop = browser_of(first), browser_of(later)
    assert join(phone, "kim", "Kim", "?next=/archive/").url == "/archive/"
    sign_on(laptop, "kim")
    assert (who(phone), who(laptop)) == ("Kim", "Kim")
    assert set(Player.objects.get().games.values_list("id", flat=True)) == games


def test_a_matching_name_and_address_open_no_account(ada, client):
    Player.objects.update(email="ada@example.org")
    assert 'value="ada"' in sign_on(client, "ada").text
    assert "taken" in client.post("/account/sso/name/", {"username": "ada"}).text
    client.post("/account/sso/connect/", {"username": "ada", "password": "a guess"})
    assert who(client) is None

    client.post("/account/sso/connect/", {"username": "ada", "password": PASSWORD})
    sign_on(elsewhere := Client(), "ada")
    assert (who(client), who(elsewhere)) == ("ada", "ada")


def test_a_refusal_says_so(client):
    page = client.get(answer_for(client, sub="kim", allow=False), follow=True)
    assert "You were not let in by Acme" in page.text
    assert not Player.objects.exists()


def test_an_answer_counts_only_in_the_browser_that_asked_and_only_once(client):
    join(Client(), "kim", "Kim")
    answer = answer_for(client, sub="kim")
    assert "out of date" in (other := Client()).get(answer, follow=True).text
    assert [client.get(answer).url, client.get(answer).url] == ["/", "/"]
    assert (who(client), who(other)) == ("Kim", None)
    assert "out of date" in other.post("/account/sso/name/", {"username": "x"}, follow=True).text


def test_an_outage_before_the_sign_on_leaves_passwords_working(client, ada, settings):
    settings.OIDC_ISSUER = f"http://127.0.0.1:{free_port()}"
    assert "No answer came from Acme" in client.get("/account/sso/", follow=True).text
    client.post("/account/sign-in/", {"username": "ada", "password": PASSWORD})
    assert who(client) == "ada"


def test_an_outage_in_the_middle_of_it(client, settings):
    with running_provider() as settings.OIDC_ISSUER:
        answer = answer_for(client, sub="kim")
    assert "No answer came from Acme" in client.get(answer, follow=True).text


def test_a_wrong_client_secret_is_logged(client, settings, caplog):
    settings.OIDC_CLIENT_SECRET = "a guess"
    assert "tell whoever runs this site" in sign_on(client, "kim").text
    assert "invalid_client" in caplog.text


def test_a_clock_that_is_behind_the_providers_is_named_in_the_log(client, clock, caplog):
    assert "tell whoever runs this site" in sign_on(client, "kim").text
    assert "issued in the future" in caplog.text


def test_a_closed_account_stays_closed_and_next_stays_on_the_site(client):
    assert join(Client(), "kim", "Kim", "?next=//example.org/").url == "/"
    Player.objects.update(is_active=False)
    assert "has been closed" in sign_on(client, "kim").text


def test_a_private_site_admits_only_the_invited_unless_the_provider_decides(settings):
    settings.ACESUP_ACCESS = "private"
    invited = f"?invitation={Invitation.objects.create().code}"
    assert "need an invitation" in join(Client(), "lee", "Lee").text
    assert join(Client(), "lee", "Lee", invited).status_code == 302
    assert "used up" in join(Client(), "max", "Max", invited).text
    settings.OIDC_NEEDS_INVITATION = False
    assert join(Client(), "kim", "Kim").status_code == 302
    assert sorted(map(str, Player.objects.all())) == ["Kim", "Lee"]


def test_without_a_password_an_account_is_deleted_by_typing_its_name(client):
    join(client, "kim", "Kim")
    assert "Change password" not in client.get("/account/").text
    assert "not your name" in client.post("/account/delete/", {"name": "Lee"}).text
    client.post("/account/delete/", {"name": "kim "})
    assert not Player.objects.exists()


def test_a_sign_on_that_is_never_finished_is_forgotten(client, clock):
    for browser in (client, browser_of(make_guest())):
        browser.get("/account/sso/")
    purge_expired()
    assert Session.objects.count() == 2
    clock.shift(timedelta(days=2))
    purge_expired()
    assert Session.objects.count() == 1


def connect(browser, subject):
    sign_on(browser, subject)
    return browser.post("/account/sso/connect/", {"password": PASSWORD})


def opens(subject):
    sign_on(browser := Client(), subject)
    return who(browser)


def test_a_connection_is_listed_and_can_be_removed(ada, issuer):
    connect(browser := browser_of(ada), "ada-at-work")
    page = browser.get("/account/").text
    assert (urlsplit(issuer).netloc in page, opens("ada-at-work")) == (True, "ada")
    address = re.search(r'href="([^"]*/disconnect/)"', page)[1]
    browser.post(address, {"password": "a guess"})
    browser_of(make_player("bob")).post(address, {"password": PASSWORD})
    assert opens("ada-at-work") == "ada"
    browser.post(address, {"password": PASSWORD})
    assert opens("ada-at-work") is None


@pytest.mark.parametrize("how", ["mail", "command", "change"])
def test_whoever_knew_the_old_password_loses_their_connection(
    ada, client, settings, mailoutbox, monkeypatch, how
):
    connect(intruder := browser_of(ada), "intruder")
    if how == "mail":
        settings.ACESUP_SENDS_MAIL = True
        Player.objects.update(email="ada@example.org")
        client.post("/account/reset/", {"email": "ada@example.org"})
        send_mails()
        client.post(client.get(re.search(r"http://\S+", mailoutbox[0].body)[0]).url, NEW)
    elif how == "command":
        monkeypatch.setattr("getpass.getpass", lambda prompt: NEW["new_password1"])
        assert "connections removed: 1" in call_command("changepassword", "ada")
    else:
        fields = {"old_password": PASSWORD, "disconnect": "on", **NEW}
        browser_of(ada).post("/account/password/", fields)
    assert (who(intruder), opens("intruder")) == (None, None)


def test_connecting_never_switches_account_or_makes_a_second(ada):
    join(Client(), "kim", "Kim")
    assert "connected to another player, Kim" in sign_on(browser := browser_of(ada), "kim").text
    assert join(browser, "lee", "Lee").url == "/account/sso/connect/"
    assert (who(browser), Player.objects.count()) == ("ada", 2)


def test_an_account_made_by_sign_on_sets_a_password_before_it_can_disconnect(client):
    join(client, "kim", "Kim")
    sign_on(laptop := Client(), "kim")
    address = f"/account/sso/{Player.objects.get().identities.get().pk}/disconnect/"
    assert client.post(address, {"name": "Kim"}).url == "/account/password/"
    assert "password is set" in client.post("/account/password/", NEW, follow=True).text
    client.post(address, {"password": NEW["new_password1"]})
    assert (who(client), who(laptop), opens("kim")) == ("Kim", "Kim", None)


def test_an_invitation_is_spent_by_a_sign_on_and_outlives_a_cancelled_one(client, settings):
    settings.ACESUP_ACCESS, invitation = "private", Invitation.objects.create()
    settings.OIDC_NEEDS_INVITATION = False
    query = re.search(r'href="/account/sso/(.*?)"', client.get(invitation.path).text)[1]
    page = client.get(answer_for(client, unescape(query), sub="kim", allow=False), follow=True)
    assert (page.request["PATH_INFO"], "not let in" in page.text) == (invitation.path, True)
    join(client, "kim", "Kim", unescape(query))
    assert (who(client), "used up" in Client().get(invitation.path).text) == ("Kim", True)

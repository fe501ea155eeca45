"""Accounts with a name alone, and playing on another device."""

import json
import re
from copy import deepcopy
from datetime import timedelta

import pytest
from django.test import Client

from acesup_site.accounts import tasks
from acesup_site.accounts.reset_mail import send_mails
from acesup_site.accounts.services import delete_player, update_player
from common.players.models import DeviceCode, Player, Session
from leaderboards.rooms.services import open_room
from leaderboards.selectors.leagues import leagues_of
from leaderboards.services.leagues import create_league
from tests.support.factories import (
    PASSWORD,
    browser_of,
    client_of,
    finish,
    make_guest,
    make_player,
    ranking,
)
from tests.support.threads import at_once

FIREFOX = "Mozilla/5.0 (Android 14; Mobile; rv:128.0) Gecko/128.0 Firefox/128.0"
NEW = dict.fromkeys(["new_password1", "new_password2"], "a different long one")


@pytest.fixture
def kim(deal):
    """The browser of a player who has played today, and then taken a name with no password."""
    browser = browser_of(finish(make_guest(), deal, 40).player)
    assert "A name puts you on the leaderboard" in browser.get("/account/sign-up/").text
    page = browser.post("/account/sign-up/", {"username": "Kim"}, follow=True)
    assert "Your account lives in this browser" in page.text
    return browser


def who(browser):
    return browser.get("/api/v1/me/").json().get("username")


def code_of(browser):
    return browser.post("/api/v1/me/device-codes/", content_type="application/json").json()["code"]


def link(code, browser=None):
    return (browser or Client()).post("/account/link/", {"code": code})


def test_a_name_is_enough_for_the_board_and_is_no_way_in_for_others(kim):
    assert ranking() == [(1, "Kim", 40)]
    for password in ("", " "):
        (other := Client()).post("/account/sign-in/", {"username": "Kim", "password": password})
        assert who(other) is None
    assert "is taken" in other.post("/account/sign-up/", {"username": "kim"}).text


def test_a_name_joins_a_league_in_the_same_step_even_after_a_taken_one(ada, client):
    code = create_league(ada, "Third floor").invite_code
    refused = client.post("/account/sign-up/", {"username": "ada", "league": code})
    assert f'name="league" value="{code}"' in refused.text
    client.post("/account/sign-up/", {"username": "Kim", "league": code})
    assert [each.name for each in leagues_of(Player.objects.named("Kim"))] == ["Third floor"]
    (late := Client()).post("/account/sign-up/", {"username": "Lee", "league": "stale\0"})
    assert who(late) == "Lee"


def test_a_sign_out_that_would_lose_the_account_asks_first(kim):
    for page in ("/account/sign-in/", "/account/link/"):
        assert "only way into" in kim.get(page).text
    assert "lose your account?" in kim.post("/account/sign-out/").text
    assert who(kim) == "Kim"
    kim.post("/account/sign-out/", {"confirmed": "yes"})
    assert who(kim) is None


@pytest.mark.parametrize("way", ["device", "typed email", "confirmed email", "old sign-on"])
def test_sign_out_asks_whenever_there_is_no_password_or_sign_on(kim, settings, way):
    settings.ACESUP_SENDS_MAIL, settings.OIDC_ISSUER = True, "https://new.example"
    if way == "device":
        link(code_of(kim))
    elif way == "old sign-on":
        Player.objects.get().identities.create(issuer="https://old.example", subject="kim")
    else:
        Player.objects.update(email="kim@example.org", is_email_confirmed=way == "confirmed email")
    is_kept = way in ("device", "confirmed email")
    assert ("lives only in this browser" in kim.get("/account/").text) != is_kept
    assert "Sign out anyway" in kim.post("/account/sign-out/").text
    assert who(kim) == "Kim"


@pytest.mark.parametrize("way", ["password", "sign-on"])
def test_a_password_or_a_sign_on_ends_the_warning(kim, settings, way):
    settings.OIDC_ISSUER = "https://login.example"
    if way == "password":
        kim.post("/account/password/", NEW)
    else:
        Player.objects.get().identities.create(issuer="https://login.example/", subject="kim")
    assert kim.post("/account/sign-out/").status_code == 302


def test_an_email_address_gets_back_an_account_with_no_password(kim, client, settings, mailoutbox):
    settings.ACESUP_SENDS_MAIL = True
    Player.objects.update(email="kim@example.org")
    client.post("/account/reset/", {"email": "kim@example.org"})
    send_mails()
    client.post(client.get(re.search(r"http://\S+", mailoutbox[0].body)[0]).url, NEW)
    assert (who(client), who(kim)) == ("Kim", None)


def test_a_code_signs_a_device_in_with_its_guest_games_and_survives_a_preview(ada, deal):
    phone, laptop = browser_of(finish(make_guest(), deal, 30).player), browser_of(ada)
    page = laptop.post("/account/devices/code/", follow=True)
    code = re.search(r'id="device-code"[^>]*>(.*?)<', page.text)[1]
    assert "data:image/svg+xml" in page.text
    assert code.replace(" ", "") not in str(list(DeviceCode.objects.values()))
    assert code in Client().get("/account/link/", {"code": code}).text
    assert link(f" {code.lower().replace(' ', ' - ')}\u00a0", phone).url == "/"
    assert (who(phone), ranking()) == ("ada", [(1, "ada", 30)])
    assert code not in laptop.get("/account/").text


def test_a_wrong_used_or_expired_code_says_which(ada, clock):
    answer = browser_of(ada).post("/api/v1/me/device-codes/", content_type="application/json")
    used, expired = answer.json()["code"], code_of(browser_of(ada))
    assert (answer.status_code, answer.json()["expires_at"][:16]) == (201, "2026-03-11T12:10")
    clock.shift(timedelta(minutes=9))
    assert link(used).status_code == 302
    clock.shift(timedelta(minutes=1))
    tasks.purge_expired()
    for code, words in ((used, "has been used"), (expired, "has expired"), ("AB<", "is wrong")):
        assert words in link(code, browser := Client()).text
        assert who(browser) is None
    clock.shift(timedelta(days=1))
    tasks.purge_expired()
    assert not DeviceCode.objects.exists()
    assert client_of().post("me/device-codes/").status_code == 401


def test_a_token_gets_no_code(api):
    refused = api.post("me/device-codes/")
    assert (refused.status_code, "Account page" in refused.text) == (403, True)
    assert not DeviceCode.objects.exists()


def test_a_code_does_not_open_the_admin_site_but_the_password_then_does(deal):
    link(code_of(browser_of(Player.objects.create_superuser("ada", PASSWORD))), phone := Client())
    (copy := Client()).cookies = deepcopy(phone.cookies)
    for page in ("/admin/", "/admin/accounts/player/", "/admin/reports/"):
        assert phone.get(page).url == f"/admin/login/?next={page}"
    assert (who(phone), phone.get("/admin/login/").status_code) == ("ada", 200)
    phone.post("/admin/login/", {"username": "ada", "password": PASSWORD})
    assert [each.get("/admin/").status_code for each in (phone, copy)] == [200, 302]


def test_a_code_lets_nobody_add_a_way_into_a_staff_account_with_a_sign_on(db, settings):
    settings.ACESUP_SENDS_MAIL, settings.OIDC_ISSUER = True, "https://login.example"
    staff = Player.objects.create_superuser("kim")
    staff.identities.create(issuer=settings.OIDC_ISSUER, subject="kim")
    link(code_of(laptop := browser_of(staff)), phone := Client())
    for page in ("/account/password/", "/account/email/", "/account/sso/connect/"):
        assert phone.post(page, NEW).url == f"/admin/login/?next={page}"
    assert laptop.post("/account/password/", NEW).url == "/account/"


def test_devices_that_race_for_a_code_do_not_all_get_in(transactional_db, ada):
    code = code_of(browser_of(ada))
    answers = at_once([lambda: link(code).status_code] * 3)
    assert sorted(answers) == [200, 200, 302]


def test_guessing_codes_is_stopped(db, settings, clock):
    settings.ACESUP_RATE_LIMITS = True
    assert [link("AAAAAAAA").status_code for _ in range(21)] == [200] * 20 + [429]


def test_a_code_works_on_a_private_site_but_not_for_a_closed_account(ada, settings):
    settings.ACESUP_ACCESS = "private"
    first, second = (code_of(browser_of(ada)) for _ in range(2))
    assert link(first).status_code == 302
    update_player(ada, is_active=False)
    assert "has been closed" in link(second).text


def test_a_new_password_ends_the_codes_that_were_made_before_it(ada):
    code = code_of(browser := browser_of(ada))
    browser.post("/account/password/", {"old_password": PASSWORD, **NEW})
    assert "has expired" in link(code).text


def test_a_guests_second_device_stays_signed_in_when_they_take_a_name(db):
    (phone := Client()).post("/api/v1/guests/", content_type="application/json")
    link(code_of(phone), laptop := Client())
    phone.post("/account/sign-up/", {"username": "Kim"})
    assert (who(phone), who(laptop)) == ("Kim", "Kim")


def test_devices_are_listed_and_signed_out(kim):
    link(code_of(kim), tablet := Client())
    link(code_of(kim), phone := Client(headers={"User-Agent": FIREFOX}))
    page, kept_back = kim.get("/account/").text, code_of(phone)
    assert not any(each.session.session_key in page for each in (kim, tablet, phone))
    chosen = {"device": re.search(r'Firefox · Android.*?value="(\w+)"', page, re.S)[1]}
    browser_of(make_player("bob")).post("/account/devices/sign-out/", chosen)
    assert who(phone) == "Kim"
    kim.post("/account/devices/sign-out/", chosen)
    assert "has expired" in link(kept_back, phone).text
    assert [who(each) for each in (kim, tablet, phone)] == ["Kim", "Kim", None]
    kim.post("/account/devices/sign-out/", {"device": "all"})
    assert [who(each) for each in (kim, tablet)] == ["Kim", None]


def test_the_export_has_the_devices_and_deletion_removes_them(kim):
    link(code := code_of(kim), Client(headers={"User-Agent": FIREFOX}))
    text = b"".join(kim.get("/account/export/").streaming_content).decode()
    export = json.loads(text)
    assert sorted(each["name"] for each in export["devices"]) == ["", "Firefox · Android"]
    assert len(export["device_codes"]) == 1
    assert not any(secret in text for secret in (code, kim.session.session_key))
    delete_player(Player.objects.get())
    assert (Session.objects.count(), DeviceCode.objects.count()) == (0, 0)


@pytest.mark.parametrize("host", ["127.0.0.1:8000", "localhost", "[::1]", "0.0.0.0", "192.168.1.9"])
def test_no_picture_leads_a_phone_to_itself(ada, settings, host):
    settings.ALLOWED_HOSTS = ["*"]
    laptop, at = browser_of(ada), {"host": host}
    laptop.post("/account/devices/code/", headers=at)
    room = open_room(ada).room
    for address in ("/account/", room.url):
        page = laptop.get(address, headers=at).text
        assert ('src="data:image/svg+xml' in page) == (host == "192.168.1.9")
        assert ("only on this computer" in page) == (host != "192.168.1.9")

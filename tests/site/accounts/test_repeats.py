"""Every account form, sent twice as it stands on its page."""

import re
from copy import deepcopy
from datetime import timedelta
from html import unescape

import pytest
from django.conf import settings
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from knox.models import AuthToken

from acesup_site.accounts.access.models import Invitation
from acesup_site.accounts.devices import new_code, new_reset_code
from acesup_site.accounts.services import delete_player, new_token, update_player
from acesup_site.accounts.sso.models import Identity
from common.players.models import Player, ResetMail, Session
from games.models import Game
from tests.support.client import ApiClient
from tests.support.factories import PASSWORD, finish, make_guest, make_player
from tests.support.oidc_stub import running_stub
from tests.support.threads import at_once

NEW = dict.fromkeys(["new_password1", "new_password2"], "a different long one")
CONFIRMED = {"password": PASSWORD}

# Who opens which page, what they fill in, and where the form goes if not to that page.
SIGNING_IN = {
    "sign up": ("guest", "/account/sign-up/", {"username": "cy", **CONFIRMED}),
    "accept an invitation": ("guest", "{invitation}", {"username": "cy", **CONFIRMED}),
    "take a name": ("guest", "/account/sign-up/", {"username": "cy"}),
    "type a code": ("guest", "/account/link/", {"code": "{code}"}),
    "sign in": ("guest", "/account/sign-in/", {"username": "ada", **CONFIRMED}),
    "change password": ("ada", "/account/password/", {"old_password": PASSWORD, **NEW}),
    "first password": ("kim", "/account/password/", NEW),
    "reset": ("guest", "/account/reset/{reset}/", NEW),
    "name after sign-on": ("guest", "/account/sso/name/", {"username": "cy"}),
    "connect": ("guest", "/account/sso/connect/", {"username": "ada", **CONFIRMED}),
}
FORMS = SIGNING_IN | {
    "sign out": ("ada", "/account/", {}, "/account/sign-out/"),
    "rename": ("ada", "/account/", {"username": "Ada L"}),
    "change email": ("ada", "/account/email/", {"email": "a@example.org", **CONFIRMED}),
    "ask for a reset": ("guest", "/account/reset/", {"email": "ada@example.org"}),
    "create a token": ("ada", "/account/", {}, "/account/tokens/"),
    "revoke": ("ada", "/account/tokens/{token}/revoke/", {}),
    "disconnect": ("ada", "/account/sso/{identity}/disconnect/", CONFIRMED),
    "become a bot": ("ada", "/account/bot/", CONFIRMED),
    "delete the account": ("ada", "/account/delete/", CONFIRMED),
}


@pytest.fixture
def open_form(ada, deal, settings):
    settings.ACESUP_SENDS_MAIL = True
    settings.OIDC_CLIENT_ID, settings.OIDC_CLIENT_SECRET = "aces", "secret"
    update_player(ada, email="ada@example.org")
    ada.refresh_from_db()
    players = {"ada": ada, "guest": make_guest(), "kim": Player.objects.create_user("kim")}
    finish(players["guest"], deal, 10)
    values = {
        "invitation": Invitation.objects.create().path,
        "code": new_code(ada).code,
        "token": new_token(ada)[:15],
        "identity": ada.identities.create(issuer="https://old.example", subject="ada").pk,
        "reset": f"{ada.pk}/{new_reset_code(ada)}",
    }

    def open_form(name):
        who, address, fields, *action = FORMS[name]
        browser = Client(enforce_csrf_checks=True)
        browser.force_login(players[who])
        if address in ("/account/sso/name/", "/account/sso/connect/"):
            with running_stub() as stub:
                settings.OIDC_ISSUER = stub.issuer
                browser.get(stub.callback_for(browser.get("/account/sso/").url))
        page = browser.get(address.format(**values), follow=True)
        hidden = re.findall(r'<input type="hidden"\s+name="(\w+)"\s+value="(.*?)"', page.text)
        fields = {name: value.format(**values) for name, value in fields.items()}
        fields |= {name: unescape(value) for name, value in hidden}
        return browser, action[0] if action else page.request["PATH_INFO"], fields

    return open_form


def twin_of(browser):
    """The same browser, as it is if the next answer never reaches it."""
    twin = Client(enforce_csrf_checks=True)
    twin.cookies = deepcopy(browser.cookies)
    return twin


def who(browser):
    me = browser.get("/api/v1/me/").json()
    return me.get("username"), me.get("played")


def stored():
    models = Player, AuthToken, Invitation, Identity, Game
    keys = [set(model.objects.values_list("pk", flat=True)) for model in (Session, ResetMail)]
    return keys, [list(model.objects.order_by("pk").values()) for model in models]


@pytest.mark.parametrize("name", FORMS)
def test_a_second_tap_changes_nothing_and_ends_where_the_first_did(open_form, name):
    browser, action, fields = open_form(name)
    never_answered, before = twin_of(browser), stored()
    first = browser.post(action, fields)
    after, signed_in_as = stored(), who(browser)
    assert (first.status_code, after != before) == (302, True)
    for second in (never_answered, browser):
        assert second.post(action, fields).get("Location") == first.url
        assert (stored(), who(second)) == (after, signed_in_as)
        assert second.get(first.url).status_code == 200


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("name", [*SIGNING_IN, "create a token"])
def test_two_taps_that_run_together_both_succeed(open_form, name):
    browser, action, fields = open_form(name)
    twins = [twin_of(browser) for _ in range(2)]
    first, second = at_once([lambda twin=twin: twin.post(action, fields) for twin in twins])
    assert (first.status_code, second.get("Location")) == (302, first.url)
    played = int(FORMS[name][0] == "guest")
    username = fields.get("username", "kim" if name == "first password" else "ada")
    assert [who(twin) for twin in twins] == [(username, played)] * 2
    tokens = {"create a token": 2, "reset": 0, "change password": 0}
    assert AuthToken.objects.count() == tokens.get(name, 1)


def test_a_refused_form_can_be_sent_again(open_form):
    browser, action, fields = open_form("sign up")
    rival = make_player("cy")
    assert "is taken" in browser.post(action, fields).text
    delete_player(rival)
    assert browser.post(action, fields).status_code == 302
    assert Player.objects.named("cy").games.count() == 1


def test_a_repeat_signs_in_only_its_own_browser_and_only_for_a_minute(open_form, clock):
    browser, action, fields = open_form("type a code")
    late, other = twin_of(browser), Client(enforce_csrf_checks=True)
    other.get("/account/sign-in/")
    browser.post(action, fields)
    assert other.post(action, fields).status_code == 403
    clock.shift(timedelta(seconds=61))
    assert "has been used" in late.post(action, fields).text
    assert [who(other), who(late)] == [(None, None)] * 2


def test_each_page_makes_its_own_token_and_a_revoked_one_stays_revoked(open_form):
    keys = []
    for _ in range(2):
        browser, action, fields = open_form("create a token")
        with CaptureQueriesContext(connection) as queries:
            keys.append(browser.post(action, fields).cookies["new_token"].value.split(":")[0])
        assert [query for query in queries if keys[-1] in query["sql"]] == []
    assert AuthToken.objects.count() == 1 + 2
    browser.post(f"/account/tokens/{keys[1][:15]}/revoke/", fields)
    browser.post(action, fields)
    assert [ApiClient(key).get("me/").status_code for key in keys] == [200, 401]

    stranger = Client(enforce_csrf_checks=True)
    stranger.cookies[settings.CSRF_COOKIE_NAME] = browser.cookies[settings.CSRF_COOKIE_NAME].value
    assert "new_token" not in stranger.post(action, fields).cookies

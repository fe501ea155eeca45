"""Every form of the site, sent twice, as it stands on its page."""

import re
from copy import deepcopy
from datetime import timedelta
from html import unescape
from threading import Event

import pytest
from django.apps import apps
from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils.http import urlsafe_base64_encode
from knox.models import AuthToken

from acesup_site.access.models import Invitation
from acesup_site.accounts.models import Player
from acesup_site.accounts.services import new_token, update_player
from acesup_site.web import submissions, tasks
from acesup_site.web.models import Submission
from leaderboards.seasons.models import Webhook
from leaderboards.seasons.services import create_season
from leaderboards.services.leagues import create_league, join
from tests.support.factories import PASSWORD, finish, make_guest, make_player
from tests.support.processes import ROOT
from tests.support.threads import at_once

NEW = dict.fromkeys(["new_password1", "new_password2"], "a different long one")
CONFIRMED = {"password": PASSWORD}
MEMBERS = "/leagues/{league}/members/"
DAYS = {"first_day": "2026-03-11", "last_day": "2026-03-31"}
SEASON = {"name": "March", **DAYS, "weekdays": "1", "measure": "skill"}

# Who, on which page, sends which fields; and where to, if not to that page.
FORMS = {
    "sign up": ("guest", "/account/sign-up/", {"username": "cy", **CONFIRMED}),
    "accept an invitation": ("guest", "{invitation}", {"username": "cy", **CONFIRMED}),
    "sign in": ("guest", "/account/sign-in/", {"username": "ada", **CONFIRMED}),
    "sign out": ("ada", "/", {}, "/account/sign-out/"),
    "rename": ("ada", "/account/", {"username": "Ada L"}),
    "change password": ("ada", "/account/password/", {"old_password": PASSWORD, **NEW}),
    "change email": ("ada", "/account/email/", {"email": "a@example.org", **CONFIRMED}),
    "ask for a reset": ("guest", "/account/reset/", {"email": "ada@example.org"}),
    "reset": ("guest", "/account/reset/{reset}/", NEW),
    "create a token": ("ada", "/account/", {}, "/account/tokens/"),
    "revoke": ("ada", "/account/tokens/{token}/revoke/", {}),
    "become a bot": ("ada", "/account/bot/", CONFIRMED),
    "delete the account": ("ada", "/account/delete/", CONFIRMED),
    "submit a log": ("ada", "/logs/", {"log": "d d", "played_on": "7", "submit": "1"}),
    "make a league": ("ada", "/leagues/", {"name": "Second floor"}),
    "join": ("dee", "/leagues/join/{invite}/", {}),
    "renew": ("ada", MEMBERS, {"action": "renew"}),
    "remove": ("ada", MEMBERS, {"action": "remove {member}"}),
    "leave": ("bob", MEMBERS, {"action": "leave"}),
    "hand over": ("ada", MEMBERS, {"action": "hand-over", "member": "{member}"}),
    "set a season up": ("bob", "/leagues/{other}/seasons/new/", SEASON),
    "void a game": (
        "ada",
        "/seasons/{season}/days/today/",
        {"entrant": "{entrant}", "reason": "x"},
    ),
    "end a season": ("ada", "/seasons/{season}/", {"action": "end"}),
    "stop posting": ("ada", "/leagues/{league}/chat/", {"action": "remove"}),
    "delete the league": ("ada", MEMBERS, {"action": "delete"}),
}


@pytest.fixture
def open_form(ada, deal, settings):
    settings.ACESUP_SENDS_MAIL = True
    update_player(ada, email="ada@example.org")
    ada.refresh_from_db()
    players = {"ada": ada, "bob": make_player("bob"), "dee": make_player("dee")}
    finish(players.setdefault("guest", make_guest()), deal, 10)
    league = create_league(ada, "Third floor")
    join(players["bob"], league.invite_code)
    new_token(ada)
    season = create_season(league, ada, name="Now", first_day=deal.date, last_day=deal.date)
    finish(players["bob"], deal, 5)
    Webhook.objects.create(league=league)
    uid = urlsafe_base64_encode(str(ada.pk).encode())
    values = {
        "league": league.pk,
        "other": create_league(players["bob"], "Fourth floor").pk,
        "season": season.pk,
        "entrant": season.entrants.get(player=players["bob"]).pk,
        "invitation": Invitation.objects.create().path,
        "invite": league.invite_code,
        "member": league.memberships.get(player=players["bob"]).pk,
        "token": AuthToken.objects.get().token_key,
        "reset": f"{uid}/{default_token_generator.make_token(ada)}",
    }

    def open_form(name):
        who, address, fields, *action = FORMS[name]
        browser = Client(enforce_csrf_checks=True)
        browser.force_login(players[who])
        page = browser.get(address.format(**values), follow=True)
        hidden = re.findall(r'<input type="hidden" name="(\w+)" value="(.*?)"', page.text)
        fields = {name: value.format(**values) for name, value in fields.items()}
        fields |= {name: unescape(value) for name, value in hidden}
        return browser, action[0] if action else page.request["PATH_INFO"], fields

    return open_form


def twin_of(browser):
    twin = Client(enforce_csrf_checks=True)
    twin.cookies = deepcopy(browser.cookies)
    return twin


def answer_of(response):
    cookies = {name: (each.value, str(each["max-age"])) for name, each in response.cookies.items()}
    return response.status_code, response.get("Location"), cookies


def everything_stored():
    return [list(model.objects.order_by("pk").values()) for model in apps.get_models()]


@pytest.mark.parametrize("name", FORMS)
def test_a_second_tap_changes_nothing_and_gets_the_first_answer(open_form, name):
    browser, action, fields = open_form(name)
    never_answered, before = twin_of(browser), everything_stored()
    first = browser.post(action, fields)
    after = everything_stored()
    assert (first.status_code, after != before) == (302, True)
    for second in (never_answered, browser):
        assert answer_of(second.post(action, fields)) == answer_of(first)
        assert everything_stored() == after
    assert never_answered.get(first.url).status_code == 200


def test_every_template_with_a_form_carries_the_token_that_tells_taps_apart():
    forms = [
        (template.name, form)
        for template in (ROOT / "templates").rglob("*.html")
        for form in re.findall(r'<form[^>]*method="post".*?</form>', template.read_text(), re.S)
    ]
    assert len(forms) > 10
    assert [name for name, form in forms if "{% csrf_token %}" not in form] == []


@pytest.mark.django_db(transaction=True)
def test_a_tap_waits_for_the_one_that_is_still_running(open_form, monkeypatch):
    browser, action, fields = open_form("sign up")
    is_waiting, sleep, pack = Event(), submissions.time.sleep, submissions._pack
    monkeypatch.setattr("time.sleep", lambda seconds: (is_waiting.set(), sleep(seconds)))
    monkeypatch.setattr(submissions, "_pack", lambda *both: is_waiting.wait(60) and pack(*both))
    twins = [twin_of(browser) for _ in range(2)]
    first, second = at_once([lambda twin=twin: twin.post(action, fields) for twin in twins])
    assert answer_of(first) == answer_of(second)
    assert [twin.get("/api/v1/me/").json()["played"] for twin in twins] == [1, 1]


def test_a_refused_form_can_be_sent_again(open_form):
    browser, action, fields = open_form("sign up")
    rival = make_player("cy")
    assert "is taken" in browser.post(action, fields).text
    rival.delete()
    assert browser.post(action, fields).status_code == 302
    assert Player.objects.named("cy").games.count() == 1


def test_a_new_page_or_a_later_minute_is_no_repeat(open_form, clock):
    for _ in range(2):
        browser, action, fields = open_form("create a token")
        browser.post(action, fields)
    clock.shift(timedelta(seconds=61))
    browser.post(action, fields)
    assert AuthToken.objects.count() == 1 + 3
    tasks.purge_submissions()
    assert Submission.objects.count() == 1


def test_files_are_told_apart_by_what_they_hold(open_form, ada):
    browser, action, fields = open_form("submit a log")
    for log in (b"d", b"d", b"d d"):
        browser.post(action, {**fields, "log": "", "file": SimpleUploadedFile("log.txt", log)})
    assert sorted(ada.games.values_list("moves", flat=True)) == ["d", "d d"]


def test_the_answer_is_for_its_own_browser_and_is_not_stored_in_the_clear(open_form):
    browser, action, fields = open_form("create a token")
    with CaptureQueriesContext(connection) as queries:
        token = browser.post(action, fields).cookies["new_token"].value.split(":")[0]
    assert [query for query in queries if token in query["sql"]] == []
    stranger = Client(enforce_csrf_checks=True)
    stranger.cookies[settings.CSRF_COOKIE_NAME] = browser.cookies[settings.CSRF_COOKIE_NAME].value
    assert "new_token" not in stranger.post(action, fields).cookies

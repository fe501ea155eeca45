"""A private site: who is kept out, who is let in, and invitations."""

import json
import re
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.test.utils import override_script_prefix
from django.urls import URLResolver, get_resolver

from acesup_site.accounts.access.models import Invitation
from common.players.models import Player
from leaderboards.services.leagues import create_league
from tests.support.factories import (
    PASSWORD,
    TODAY,
    browser_of,
    client_of,
    finish,
    make_guest,
    make_player,
)
from tests.support.threads import at_once

# Written out, so that opening a route takes a change here too.
OPEN = re.compile(
    r"/(healthz|readyz|metrics|manifest.webmanifest|api/v1/tokens/"
    r"|robots.txt|sitemap.xml|privacy/|about/|language/|catalogue.js"
    r"|account/(sign-in/|sign-out/|link/|(reset|sso|invitations)/.*|email/.+))"
)


@pytest.fixture(autouse=True)
def private(settings, db):
    settings.ACESUP_ACCESS = "private"


def every_route(patterns, prefix="/"):
    for entry in patterns:
        if isinstance(entry, URLResolver):
            yield from every_route(entry.url_patterns, prefix + str(entry.pattern))
        elif "(" not in (route := prefix + str(entry.pattern)):
            yield route


def invite(*arguments):
    call_command("invite", *arguments, stdout=(printed := StringIO()))
    return printed.getvalue().strip()


def accept(link, name, client=None):
    return (client or Client()).post(link, {"username": name, "password": PASSWORD})


@pytest.mark.parametrize("who", ["stranger", "old guest", "wrong token"])
def test_every_route_is_closed_unless_it_is_a_way_in(deal, who):
    member = make_player("Zelda")
    game, league = finish(member, deal, 20), create_league(member, "Secret society")
    values = {"uuid": game.id, "int": 1, "day": TODAY, "period": "today", "username": "Zelda"}
    values["code"] = league.invite_code
    client = {
        "stranger": Client,
        "old guest": lambda: browser_of(make_guest()),
        "wrong token": lambda: Client(headers={"Authorization": "Token 123"}),
    }[who]()
    players, closed = Player.objects.count(), 0
    for route in every_route(get_resolver().url_patterns):
        address = re.sub(
            r"<(?:(\w+):)?(\w+)>", lambda m: str(values.get(m[1]) or values.get(m[2], "x")), route
        )
        for method in ("GET", "POST", "PUT", "DELETE") if "sign-out" not in route else ():
            response = client.generic(method, address)
            assert not re.search("Zelda|Secret society|data-suit|opening", response.text), address
            if OPEN.fullmatch(address):
                continue
            closed += 1
            if address.startswith("/api/"):
                assert (response.status_code, response.json()["code"]) == (401, "not_authenticated")
            else:
                assert response.headers.get("Location", "").startswith("/account/sign-in/"), address
    assert closed > 400
    assert Player.objects.count() == players


def test_the_sign_in_page_leads_nowhere_else(client):
    links = set(re.findall(r'<a [^>]*href="(/[^"]*)"', client.get("/", follow=True).text))
    assert links == {"/", "/privacy/", "/account/reset/", "/account/link/?next=%2F"}


def test_players_tokens_and_probes_go_on_working(deal, ada, client):
    assert browser_of(ada).get("/leaderboard/").status_code == 200
    assert client_of(ada).post("deals/today/games/").status_code == 201
    login = {"username": "ada", "password": PASSWORD}
    assert client.post("/api/v1/tokens/", login, "application/json").status_code == 201
    assert client.post("/account/sign-in/?next=/archive/", login).url == "/archive/"
    assert [Client().get(path).status_code for path in ("/healthz", "/readyz")] == [200, 200]


@pytest.mark.parametrize("path", ["players/", "guests/"])
def test_a_member_cannot_let_others_in(ada, path):
    login = {"username": "bob", "password": PASSWORD}
    assert client_of(ada).post(path, **login).status_code == 403
    assert browser_of(ada).post("/account/sign-up/", login).status_code == 403
    assert Player.objects.count() == 1


def test_an_invitation_lets_in_as_many_as_it_says_and_keeps_a_guests_games(deal, ada):
    link, guest = invite("the third floor", "--uses=2"), make_guest()
    finish(guest, deal, 20)
    browser = browser_of(guest)
    assert "taken" in accept(link, "ADA", browser).text
    assert browser_of(ada).get(link).url == "/"
    assert "uses left: 2" in invite("--list")
    assert [accept(link, "bob", browser).status_code, accept(link, "cy").status_code] == [302, 302]
    assert "bob" in browser.get("/leaderboard/").text
    assert "used up" in accept(link, "dee").text
    assert not Player.objects.named("dee")


def test_an_invitation_expires_and_can_be_revoked(clock, client):
    short, revoked, kept = invite("--days=1"), invite(), invite()
    invite(f"--revoke= {revoked} ")
    clock.shift(timedelta(hours=25))
    assert [client.get(link).status_code for link in (short, revoked, kept)] == [404, 404, 200]
    for wrong in ("--revoke=nothing", "--days=0", "--uses=-1"):
        with pytest.raises(CommandError):
            invite(wrong)


def test_an_operator_invites_and_revokes_in_the_admin_site(client):
    operator = browser_of(Player.objects.create_superuser("operator"))
    form = {"note": "<b>", "uses_left": 1, "expires_at_0": "2999-01-01", "expires_at_1": "00:00"}
    page = operator.post("/admin/access/invitation/add/", form, follow=True)
    [link] = re.findall(r"Send this link: ([^<]+)", page.text)
    assert client.get(link).status_code == 200
    chosen = {"action": "revoke", "_selected_action": Invitation.objects.get().pk}
    operator.post("/admin/access/invitation/", chosen)
    assert client.get(link).status_code == 404


def test_people_who_race_for_the_last_use_do_not_all_get_in(transactional_db):
    link = Invitation.objects.create().path
    at_once([lambda name=name: accept(link, name) for name in ("bob", "cy", "dee")])
    assert Player.objects.count() == 1


def test_the_site_has_the_name_that_it_is_given(client, settings):
    settings.ACESUP_SITE_NAME = 'Kim & "Co" <Aces>'
    page = client.get("/account/sign-in/").text
    assert "Kim &amp; &quot;Co&quot; &lt;Aces&gt;</title>" in page
    assert "Aces Up Daily" not in page
    assert json.loads(client.get("/manifest.webmanifest").text)["name"] == settings.ACESUP_SITE_NAME


@pytest.mark.parametrize("origin", ["https://aces", "https://aces/aces", "https://aces/aces/"])
def test_an_invitations_link_has_the_sub_path_once(origin):
    with override_script_prefix("/aces/"):
        assert invite("--origin", origin).startswith("https://aces/aces/account/invitations/")

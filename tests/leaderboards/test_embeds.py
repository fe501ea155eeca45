"""Boards on other sites' pages: the site's own, and a league's by its read-only link."""

import json
import logging
from html import unescape

import pytest
from django.conf import settings
from django.test import Client

from acesup_site.operations.logs import RedactingFormatter
from leaderboards.models import League
from leaderboards.services.leagues import create_league, join, share_board
from tests.support.client import error_of
from tests.support.factories import (
    TOMORROW,
    YESTERDAY,
    at,
    browser_of,
    client_of,
    finish,
    finish_on,
    make_player,
)

EMBED = "/leaderboard/today/embed/"


@pytest.fixture
def bob(db):
    return make_player("bob")


@pytest.fixture
def league(ada, bob, deal):
    league = create_league(ada, "<i>Third</i> floor")
    join(bob, league.invite_code)
    share_board(league, ada)
    for player, cards in [(make_player("outsider"), 48), (ada, 30), (bob, 40)]:
        finish(player, deal, cards)
    return league


def may_be_framed(response):
    policy = response["Content-Security-Policy"]
    return "X-Frame-Options" not in response and "frame-ancestors" not in policy


@pytest.mark.parametrize(
    ("method", "address", "status"),
    [
        ("GET", EMBED, 200),
        ("GET", EMBED + "?board=best&theme=%22%3E&language=%00", 200),
        ("GET", "/leaderboard/month/embed/?board=skill", 200),
        ("GET", EMBED + "?board=skill", 404),
        ("GET", EMBED + "more/", 404),
        ("GET", EMBED[:-1], 301),
        ("GET", "/leaderboard/soon/embed/", 404),
        ("POST", EMBED, 405),
        ("GET", "/shared/{code}/week/", 200),
        ("GET", "/shared/{code}/", 404),
        ("GET", "/shared/wrong/week/", 404),
        ("GET", "/api/v1/shared/{code}/week/", 200),
        ("GET", "/api/v1/shared/{code}/week/?limit=0", 400),
        ("GET", "/api/v1/shared/wrong/week/", 404),
    ],
)
def test_everyone_gets_the_same_answer_and_no_cookie(league, ada, method, address, status):
    address = address.format(code=league.board_code)
    member = browser_of(ada)
    member.cookies[settings.LANGUAGE_COOKIE_NAME] = "sv"
    member.cookies[settings.SESSION_COOKIE_NAME.replace("sessionid", "challenges")] = "abc"
    headers = {"Accept-Language": "de", "Authorization": f"Token {client_of(ada).token}"}
    own, usual = member.generic(method, address, headers=headers), Client().generic(method, address)
    assert (own.status_code, own.text, dict(own.headers)) == (status, usual.text, usual.headers)
    assert not own.cookies
    assert not usual.cookies
    assert "<script" not in own.text
    assert "<form" not in own.text
    assert int(own.get("Content-Length", 0)) == len(own.content)
    assert own["X-Robots-Tag"] == "noindex"
    assert may_be_framed(own) != address.startswith("/api/")
    is_cached = status == 200 and address.startswith("/leaderboard/")
    assert own["Cache-Control"] == ("public, max-age=60" if is_cached else "private, no-store")


def test_a_crash_is_a_bare_page_too(client, db, monkeypatch):
    monkeypatch.setattr("leaderboards.selectors.boards.page_of", None)
    page = Client(raise_request_exception=False).get(EMBED)
    assert (page.status_code, may_be_framed(page), "<script" in page.text) == (500, True, False)
    assert "This board cannot be shown." in page.text


def test_the_address_chooses_the_language_and_an_error_says_why(client, db):
    assert "Tagesspiel starten" in client.get(EMBED + "?language=de").text
    assert "A period is today, yesterday" in client.get("/leaderboard/soon/embed/").text


def test_a_frame_has_the_first_ten(client, deal):
    for cards in range(12):
        finish(make_player(f"player{cards}x"), deal, cards + 1)
    page = client.get(EMBED).text
    assert [cards for cards in range(12) if f"player{cards}x" in page] == [*range(2, 12)]
    assert "12 players" in page


def test_a_leagues_link_gives_its_board_and_nothing_else(league, ada, client):
    game = finish_on(YESTERDAY, ada, 20)
    members_view = client_of(ada).get(f"leagues/{league.pk}/leaderboards/yesterday/").text
    assert str(game.pk) in members_view
    for root in ("", "/api/v1"):
        text = client.get(f"{root}/shared/{league.board_code}/yesterday/").text
        assert "ada" in text
        assert not [each for each in (game.pk, league.pk, league.invite_code) if str(each) in text]
        assert client.get(f"{root}/shared/{league.invite_code}/today/").status_code == 404
    assert client.get(f"/leagues/join/{league.board_code}/").status_code == 404
    assert "&lt;i&gt;Third" in client.get(f"/shared/{league.board_code}/today/").text
    elsewhere = {"Origin": "https://example.org"}
    answer = client.get(f"/api/v1/shared/{league.board_code}/today/", headers=elsewhere)
    assert [row["player"] for row in answer.json()["results"]] == ["bob", "ada"]
    assert answer["Access-Control-Allow-Origin"] == "*"


def test_only_the_owner_makes_and_withdraws_the_link_and_it_never_returns(league, ada, bob, client):
    path, owner = f"leagues/{league.pk}/share/", client_of(ada)
    for method in ("POST", "DELETE"):
        callers = (client_of(), client_of(bob), client_of(make_player(f"x{method}")))
        assert [each.send(method, path, "").status_code for each in callers] == [401, 403, 404]
    for action in ("share", "withdraw"):
        page = browser_of(bob).post(f"/leagues/{league.pk}/members/", {"action": action})
        assert page.status_code == 403
    first = owner.post(path).json()
    links = [first["embed_url"], first["board_url"]]
    assert all(league.board_code in each for each in links)
    assert [client.get(each).status_code for each in links] == [200, 200]
    assert [owner.send("DELETE", path, "").status_code for _ in range(2)] == [204, 204]
    assert owner.get(f"leagues/{league.pk}/").json()["board_url"] is None
    assert client.get(owner.post(path).json()["board_url"]).status_code == 200
    assert [client.get(each).status_code for each in links] == [404, 404]


def test_members_can_tell_that_their_board_is_shared(league, ada, bob):
    def signs():
        member, pages = (
            browser_of(bob),
            (f"/leagues/{league.pk}/{each}" for each in ("", "members/")),
        )
        export = json.loads(member.get("/account/export/").getvalue())
        found = ["This board is shared" in member.get(each).text for each in pages]
        return [*found, export["leagues"][0]["board_is_shared"]]

    assert signs() == [True] * 3
    browser_of(ada).post(f"/leagues/{league.pk}/members/", {"action": "withdraw"})
    assert signs() == [False] * 3


def test_a_private_site_shows_no_board_elsewhere(league, ada, client, settings):
    settings.ACESUP_ACCESS = "private"
    member, shared = browser_of(ada), f"/shared/{league.board_code}/today/"
    for address, status in ((EMBED, 302), (shared, 302), (f"/api/v1{shared}", 401)):
        answers = [client.get(address), member.get(address)]
        assert [each.status_code for each in answers] == [status, 403]
        assert not any(may_be_framed(each) or "bob" in each.text for each in answers)
    assert "iframe" not in member.get("/leaderboard/").text
    owner, path = client_of(ada), f"leagues/{league.pk}/share/"
    assert owner.send("DELETE", path, "").status_code == 204
    assert error_of(owner.post(path)) == (403, "forbidden")
    assert League.objects.get().board_code is None


def test_a_leagues_link_stays_out_of_the_log(league, caplog, monkeypatch):
    caplog.set_level(logging.INFO)
    monkeypatch.setattr("leaderboards.selectors.boards.page_of", None)
    Client(raise_request_exception=False).get(f"/shared/{league.board_code}/today/")
    log = "".join(map(RedactingFormatter().format, caplog.records))
    assert "/shared/[hidden]/today/" in log
    assert league.board_code not in log


@pytest.mark.parametrize(
    ("word", "key"),
    [
        ("Today", "2026-03-11"),
        ("yesterday", "2026-03-10"),
        ("week", "2026-W11"),
        ("MONTH", "2026-03"),
    ],
)
def test_a_word_is_a_period_everywhere_and_paging_outlasts_it(league, ada, bob, clock, word, key):
    for player in (ada, bob):
        finish_on(YESTERDAY, player, 20)
    member, following = browser_of(ada), []
    for root in ("/leaderboard", f"/leagues/{league.pk}"):
        assert f"{root}/{key}/board.csv" in member.get(f"{root}/{word}/").text
        files = [member.get(f"{root}/{each}/board.csv").getvalue() for each in (word, key)]
        assert files[0] == files[1]
        assert b"bob" in files[0]
    snippet = f'<iframe src="http://testserver/leaderboard/{word.lower()}/embed/?'
    assert snippet in unescape(member.get(f"/leaderboard/{key}/").text)
    for root in (
        "leaderboards",
        f"leagues/{league.pk}/leaderboards",
        f"shared/{league.board_code}",
    ):
        following.append(member.get(f"/api/v1/{root}/{word}/?limit=1").json()["next"])
    clock.move_to(at(TOMORROW.replace(month=4), "00:01"))
    for page in (member.get(each).json() for each in following):
        assert (page["period"], len(page["results"])) == (key, 1)

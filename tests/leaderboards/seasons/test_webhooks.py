import re
from datetime import timedelta

import pytest

from acesup_site.accounts.models import Player
from acesup_site.accounts.services import update_player
from games.models import Game
from leaderboards.models import League, Membership
from leaderboards.seasons import tasks, webhooks
from leaderboards.seasons.models import Post, Webhook
from tests.support.chat import DISCORD, SLACK, Chat
from tests.support.factories import DECK, TODAY, TOMORROW, at, browser_of, finish, finish_on
from tests.support.threads import at_once


@pytest.fixture
def chat(settings):
    server = Chat()
    settings.ACESUP_WEBHOOK_HOSTS = [server.origin]
    yield server
    server.stop()


@pytest.fixture
def connect(chat, league, ada):
    return lambda path=SLACK: webhooks.set_webhook(
        league, ada, chat.origin + path, "https://aces.example.org"
    )


def work():
    tasks.settle_seasons()
    tasks.send_posts()


@pytest.mark.parametrize(
    ("url", "is_allowed"),
    [
        ("https://hooks.slack.com/services/T0/B0/x", True),
        ("HTTPS://Discord.com/api/webhooks/1/a_b-c?thread_id=2", True),
        ("http://hooks.slack.com/services/x", False),
        ("https://hooks.slack.com:8443/services/x", False),
        ("https://hooks.slack.com.example.org/x", False),
        ("https://hooks.slack.com@example.org/x", False),
        ("https://example.org\\@hooks.slack.com/x", False),
        ("https://example.org/https://hooks.slack.com/x", False),
        ("https://hooks.slac\u212a.com/x", False),
        ("https://hooks.slack.com/x\r\nHost: example.org", False),
        ("hooks.slack.com/services/x", False),
    ],
)
def test_an_address_is_judged_by_its_text(url, is_allowed):
    assert webhooks.is_allowed(url) == is_allowed


def test_the_owner_saves_an_address_gets_a_test_and_nobody_sees_it_again(
    chat, league, new_season, ada, bob, caplog
):
    season, address = new_season(), f"/leagues/{league.pk}/chat/"
    assert browser_of(bob).post(address, {"url": chat.origin + SLACK}).status_code == 403
    refused = browser_of(ada).post(address, {"url": "https://chat.example.org/x"})
    assert "must begin with one of" in refused.text
    browser_of(ada).post(address, {"url": chat.origin + SLACK})
    work()
    assert chat.texts == ["A test from Aces Up Daily: results will be posted here."]
    pages = [
        address,
        f"/leagues/{league.pk}/members/",
        f"/seasons/{season.pk}/",
        "/account/export/",
    ]
    for page in pages:
        assert b"hunter2" not in browser_of(ada).get(page).getvalue()
    assert "hunter2" not in caplog.text


@pytest.mark.parametrize("path", [SLACK, DISCORD])
def test_each_day_and_the_end_are_posted_once_and_ping_nobody(
    chat, connect, new_season, ada, bob, clock, path
):
    season = new_season(days=2, name="<!channel> *Spring*")
    connect(path)
    update_player(bob, username="@everyone")
    finish_on(TODAY, bob, 40)
    finish_on(TOMORROW, ada, 48)
    clock.move_to(at(TOMORROW, "00:29"))
    work()
    assert chat.posts == []
    # The site is down until both days have settled.
    clock.shift(timedelta(days=2))
    work()
    work()
    first, second, final = chat.texts
    assert "everyone: 40" in first
    assert "48" not in first.partition("https")[0]
    assert first.endswith(f"https://aces.example.org/seasons/{season.pk}/deals/{TOMORROW}/")
    assert "#1 ada: 48" in second
    assert "🏆 ada" in final
    assert not re.search(rf"@\w|<[!@#]|\b({'|'.join(DECK)})\b", first + second + final)
    if path == DISCORD:
        assert chat.posts[0]["allowed_mentions"] == {"parse": []}
        assert r"\*Spring\*" in first


def test_a_league_of_500_fits(chat, connect, league, new_season, deal, clock):
    names = (f"{'𐐀_' * 13}{number:03}" for number in range(498))
    players = Player.objects.bulk_create(Player(username=name) for name in names)
    Membership.objects.bulk_create(Membership(league=league, player=each) for each in players)
    League.objects.update(name="🂡" * 50)
    over = {"deal": deal, "kind": "first", "cleared": 48, "finished_at": deal.opens_at}
    Game.objects.bulk_create(Game(player=each, **over) for each in players)
    new_season(days=1, name="🂡" * 50)
    connect(DISCORD)
    clock.move_to(at(TOMORROW, "00:30"))
    work()
    assert [bool(re.search(r"and 4\d\d more", text)) for text in chat.texts] == [True, True]


def test_a_429_and_an_outage_are_waited_out(chat, connect, league, ada, clock):
    connect()
    chat.answers = [(429, {"Retry-After": "100"}), (503, {})]
    webhooks.send_test(league, ada)
    for seconds, tries in ((0, 1), (90, 1), (20, 2), (30, 2), (40, 3), (9999, 3)):
        clock.shift(timedelta(seconds=seconds))
        work()
        assert len(chat.paths) == tries
    assert (len(chat.posts), Webhook.objects.get().problem) == (1, "")


def test_a_post_whose_worker_died_is_taken_up_again(chat, connect, league, ada, clock):
    connect()
    webhooks.send_test(league, ada)
    assert webhooks._claim_post()
    for minutes, posts in ((0, 0), (3, 1)):
        clock.shift(timedelta(minutes=minutes))
        work()
        assert len(chat.posts) == posts


@pytest.mark.parametrize("status", [404, 410, 302, 307])
def test_a_dead_hook_is_switched_off_and_no_redirect_is_followed(
    chat, connect, league, ada, status
):
    connect()
    chat.answers = [(status, {"Location": f"{chat.origin}/elsewhere"})]
    webhooks.send_test(league, ada)
    work()
    assert (chat.paths, Post.objects.count()) == ([SLACK], 0)
    page = browser_of(ada).get(f"/leagues/{league.pk}/").text
    assert f"switched off, because it answered HTTP {status}" in page


def test_a_chat_that_never_comes_back_is_switched_off(chat, connect, league, ada, clock):
    connect()
    webhooks.send_test(league, ada)
    chat.answers = [(500, {})] * 99
    for _ in range(60):
        clock.shift(timedelta(hours=1, seconds=1))
        tasks.send_posts()
    assert Webhook.objects.get().is_off


@pytest.mark.django_db(transaction=True)
def test_two_workers_do_not_both_post(chat, connect, new_season, ada, deal, clock):
    new_season(days=1)
    connect()
    finish(ada, deal, 30)
    clock.move_to(at(TOMORROW, "00:30"))
    at_once([work] * 3)
    work()
    assert len(chat.posts) == 2

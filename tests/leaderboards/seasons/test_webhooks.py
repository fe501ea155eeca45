import re
from datetime import timedelta

import pytest

from acesup_site.accounts.services import delete_player, update_player
from acesup_site.staff.moderation import services as moderation
from common.players.models import Player
from games.models import Game
from leaderboards.models import League, Membership
from leaderboards.seasons.chat import addresses, sending
from leaderboards.seasons.models import Post, Webhook
from leaderboards.seasons.services import posts
from tests.support.chat import DISCORD, MATTERMOST, SLACK, Chat
from tests.support.factories import (
    DECK,
    TODAY,
    TOMORROW,
    at,
    browser_of,
    finish,
    finish_on,
    with_skill,
)
from tests.support.threads import at_once


@pytest.fixture
def chat(settings):
    server = Chat()
    settings.ACESUP_WEBHOOK_HOSTS = [server.origin]
    yield server
    server.stop()


@pytest.fixture
def connect(chat, league, ada):
    return lambda path=SLACK: posts.set_webhook(
        league, ada, chat.origin + path, "https://aces.example.org"
    )


@pytest.mark.parametrize(
    ("url", "is_allowed"),
    [
        ("https://hooks.slack.com/services/T0/B0/x", True),
        ("HTTPS://Discord.com/api/webhooks/1/a_b-c?thread_id=2", True),
        ("https://ptb.discord.com/api/webhooks/1/x/slack", True),
        ("https://canary.discord.com/api/webhooks/1/x", True),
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
    assert addresses.is_allowed(url) == is_allowed


def test_the_owner_saves_an_address_gets_a_test_and_nobody_sees_it_again(
    work, chat, league, new_season, ada, bob, caplog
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


@pytest.mark.parametrize("path", [SLACK, DISCORD, MATTERMOST])
def test_each_day_and_the_end_are_posted_once_and_ping_nobody(
    work, chat, connect, new_season, ada, bob, clock, path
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
    clock.shift(timedelta(days=3))
    work()
    work()
    first, second, final = chat.texts
    assert re.search(r"Cards cleared\n.*everyone: 40\n\nStandings · Cards cleared", first)
    assert "48" not in first.partition("https")[0]
    assert first.endswith(f"https://aces.example.org/seasons/{season.pk}/deals/{TOMORROW}/")
    assert "#1 ada: 48" in second
    assert "🏆 ada" in final
    assert not re.search(rf"@\w|<[!@#]|\b({'|'.join(DECK)})\b", first + second + final)
    if path == DISCORD:
        assert chat.posts[0]["allowed_mentions"] == {"parse": []}
        assert r"\*Spring\*" in first


@pytest.mark.parametrize("change", ["delete", "hide", "reset"])
def test_a_name_that_goes_while_posts_wait_is_not_posted(
    work, chat, connect, league, new_season, ada, bob, deal, clock, change
):
    new_season(days=1)
    connect()
    Webhook.objects.update(is_off=True)
    finish(ada, deal, 20)
    finish(bob, deal, 30)
    clock.move_to(at(TOMORROW + timedelta(1), "00:30"))
    work()
    if change == "delete":
        delete_player(bob)
    else:
        moderation.act(Player.objects.create_superuser("operator"), change, bob)
    posts.send_test(league, ada)
    work()
    _test, day, final = chat.texts
    assert ("ada: 20" in day, "🏆" in final, "bob" in day + final) == (True, True, False)


def test_a_league_of_500_fits(work, chat, connect, league, new_season, deal, clock):
    names = (f"{'𐐀_' * 13}{number:03}" for number in range(498))
    players = Player.objects.bulk_create(Player(username=name) for name in names)
    Membership.objects.bulk_create(Membership(league=league, player=each) for each in players)
    League.objects.update(name="🂡" * 50)
    over = {"deal": deal, "kind": "first", "cleared": 48, "finished_at": deal.opens_at}
    Game.objects.bulk_create(Game(player=each, **over) for each in players)
    new_season(days=1, name="🂡" * 50)
    connect(DISCORD)
    clock.move_to(at(TOMORROW + timedelta(1), "00:30"))
    work()
    assert [bool(re.search(r"and 4\d\d more", text)) for text in chat.texts] == [True, True]


def test_a_429_and_an_outage_are_waited_out(work, chat, connect, league, ada, clock):
    connect()
    chat.answers = [(429, {"Retry-After": "100"}), (503, {})]
    posts.send_test(league, ada)
    for seconds, tries in ((0, 1), (90, 1), (20, 2), (30, 2), (40, 3), (9999, 3)):
        clock.shift(timedelta(seconds=seconds))
        work()
        assert len(chat.paths) == tries
    assert (len(chat.posts), Webhook.objects.get().problem) == (1, "")


def test_a_post_whose_worker_died_is_taken_up_again(work, chat, connect, league, ada, clock):
    connect()
    posts.send_test(league, ada)
    assert posts.send_posts._claim(Post.objects.get())
    for minutes, sent in ((0, 0), (3, 1)):
        clock.shift(timedelta(minutes=minutes))
        work()
        assert len(chat.posts) == sent


@pytest.mark.parametrize("status", [404, 410, 302, 307])
def test_a_dead_hook_is_switched_off_and_no_redirect_is_followed(
    work, chat, connect, league, ada, status
):
    connect()
    chat.answers = [(status, {"Location": f"{chat.origin}/elsewhere"})]
    posts.send_test(league, ada)
    work()
    assert (chat.paths, Post.objects.count()) == ([SLACK], 0)
    page = browser_of(ada).get(f"/leagues/{league.pk}/").text
    assert f"is switched off. The chat answered HTTP {status}." in page


def test_a_chat_that_never_comes_back_is_switched_off(work, chat, connect, league, ada, clock):
    connect()
    posts.send_test(league, ada)
    chat.answers = [(500, {})] * 99
    for _ in range(60):
        clock.shift(timedelta(hours=1, seconds=1))
        posts.send_posts()
    assert Webhook.objects.get().is_off


@pytest.mark.django_db(transaction=True)
def test_two_workers_do_not_both_post(work, chat, connect, new_season, ada, deal, clock):
    new_season(days=1)
    connect()
    finish(ada, deal, 30)
    clock.move_to(at(TOMORROW + timedelta(1), "00:30"))
    at_once([work] * 3)
    work()
    assert len(chat.posts) == 2


def test_posts_outlive_a_dead_address_and_go_to_the_new_one(
    work, chat, connect, new_season, ada, deal, clock
):
    new_season(days=1)
    connect("/services/gone")
    finish(ada, deal, 30)
    for days in (0, 1):
        clock.move_to(at(TOMORROW + timedelta(days), "00:31"))
        work()
    assert (Webhook.objects.get().is_off, chat.posts) == (True, [])
    connect(DISCORD + "/slack")
    work()
    assert ["🏆 ada" in text for text in chat.texts] == [False, True]
    assert chat.paths[-1] == f"{DISCORD}?wait=true"
    assert chat.agents[-1] == "DiscordBot (https://aces.example.org, 1)"


def test_a_test_goes_once_and_at_once_while_a_post_is_being_retried(
    work, chat, connect, league, ada
):
    connect()
    Post.objects.create(webhook=league.webhook, text="Monday")
    chat.answers = [(503, {})]
    work()
    for _ in range(2):
        posts.send_test(league, ada)
        work()
    assert [text[:6] for text in chat.texts] == ["A test", "Monday"]


def test_the_debug_log_never_quotes_a_chats_address(work, chat, connect, league, ada, caplog):
    caplog.set_level("DEBUG")
    connect()
    posts.send_test(league, ada)
    work()
    assert len(chat.posts) == 1
    assert "hunter2" not in caplog.text


@pytest.mark.parametrize("hangs_up", [False, True])
def test_a_chat_that_gives_no_answer_gets_a_post_once(
    work, chat, connect, league, ada, clock, monkeypatch, hangs_up
):
    connect()
    chat.hangs_up = hangs_up
    monkeypatch.setattr(sending, "TIMEOUT", 0.2)
    chat.answering.clear()
    posts.send_test(league, ada)
    work()
    clock.shift(timedelta(hours=1))
    work()
    assert len(chat.posts) == 1
    assert "did not answer in time" in browser_of(ada).get(f"/leagues/{league.pk}/chat/").text


@pytest.mark.parametrize(
    ("path", "asked", "seconds"), [(DISCORD, "5000", 7), (SLACK, "999999", 3601)]
)
def test_a_wait_is_read_in_its_services_unit_and_capped(
    work, chat, connect, league, ada, clock, path, asked, seconds
):
    connect(path)
    chat.answers = [(429, {"Retry-After": asked})]
    posts.send_test(league, ada)
    work()
    clock.shift(timedelta(seconds=seconds))
    work()
    assert len(chat.posts) == 1


def test_a_forum_channels_owner_is_told_of_thread_id(work, chat, connect, league, ada):
    connect(DISCORD)
    chat.is_forum = True
    posts.send_test(league, ada)
    work()
    assert "thread_id" in browser_of(ada).get(f"/leagues/{league.pk}/").text


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("https://discord.com/channels/1/2", "link to a channel"),
        ("https://acme.slack.com/archives/C0", "link to a channel"),
        ("https://hooks.slack.com/triggers/T0/1/x", "Slack workflow"),
    ],
)
def test_the_wrong_kind_of_address_is_refused_with_what_to_copy(league, ada, url, advice):
    assert advice in browser_of(ada).post(f"/leagues/{league.pk}/chat/", {"url": url}).text
    assert not Webhook.objects.exists()


def test_mattermost_shows_names_as_they_are(work, chat, connect, league):
    connect(MATTERMOST)
    Post.objects.create(webhook=league.webhook, text="_ada_: 48\n1. ed: 40")
    work()
    assert chat.texts == ["\\_ada\\_: 48\n1\\. ed: 40"]


def test_the_mornings_post_agrees_with_the_grid_and_lists_the_unranked(
    work, chat, connect, new_season, ada, bob, clock
):
    season = new_season(days=9, measure="skill")
    connect()
    with_skill(finish_on(TODAY, ada, 48), 0)
    for morning, line in ((2, "#1 ada: 100.0%"), (3, "– ada: 100.0% (needs 1 more day)")):
        clock.move_to(at(TODAY + timedelta(morning), "07:00"))
        work()
        assert line in chat.texts[-1]
        assert line in browser_of(bob).get(f"/seasons/{season.pk}/").context["chat_text"]


def test_fridays_link_to_mondays_deal_works_over_the_weekend(
    work, chat, connect, new_season, ada, clock
):
    friday = TODAY + timedelta(2)
    new_season(first_day=friday, days=9, weekdays=[1, 5], sealed=True)
    connect()
    clock.move_to(at(friday + timedelta(1), "09:00"))
    work()
    link = chat.texts[-1].rpartition("https://aces.example.org")[2]
    assert "The next deal is on Monday 16 March" in browser_of(ada).get(link, follow=True).text


def test_a_chat_has_a_language_of_its_own(
    work, chat, connect, league, new_season, ada, clock, settings
):
    settings.LANGUAGES = [("en", "English"), ("de", "Deutsch")]
    new_season()
    connect()
    browser_of(ada).post(f"/leagues/{league.pk}/chat/", {"language": "de"})
    assert Webhook.objects.get().url == chat.origin + SLACK
    clock.move_to(at(TOMORROW, "09:00"))
    work()
    assert "Mittwoch" in chat.texts[-1]

"""Awards for finished weeks and months, and the end of a streak: earned, told once, and kept."""

import json
import re
from datetime import date, timedelta

import pytest
from django.db import OperationalError

from acesup_site.accounts.export import export_json
from acesup_site.accounts.services import delete_player, sign_up, update_player
from games.services.deadlines import settle_due_days
from games.services.games import branch, start_daily
from games.services.logs import save_log
from games.services.records import set_voided
from leaderboards.awards import services
from leaderboards.awards.models import Award
from leaderboards.services.leagues import create_league, delete_league, join, leave
from tests.support.factories import (
    PASSWORD,
    TODAY,
    WIN,
    YESTERDAY,
    at,
    browser_of,
    finish,
    finish_day,
    finish_on,
    make_deal,
    make_guest,
    make_player,
)

SUNDAY, MONDAY = date(2026, 3, 8), date(2026, 3, 9)


def work():
    settle_due_days()
    services.finish_periods()
    while services.give_awards():
        pass
    assert not list(services.audit_awards(mend=False))


def play(day=SUNDAY, **scores):
    """Returns each new player's game."""
    return [finish_on(day, make_player(name), cards) for name, cards in scores.items()]


def league_of(name, owner, *others):
    league = create_league(owner, name)
    for player in others:
        join(player, league.invite_code)
    return league


def places(league=None):
    awards = Award.objects.filter(contest__league=league, is_lapsed=False)
    return dict(awards.values_list("player__username", "rank"))


def words(browser, path="/"):
    return " ".join(re.sub(r"<[^>]*>", "", browser.get(path).text).split())


def test_a_week_is_finished_only_once_its_last_deal_has_settled(ada, clock):
    (rival,) = play(bob=40)
    clock.move_to(at(SUNDAY, "23:55"))
    game = start_daily(ada, rival.deal, WIN[:3])
    clock.move_to(at(MONDAY, "00:20"))
    work()
    assert places() == {}
    save_log(game, WIN)
    clock.move_to(at(MONDAY, "00:31"))
    work()
    assert places() == {"ada": 1, "bob": 2}


def test_ties_share_a_place_however_many_batches_they_fill(deal, monkeypatch):
    monkeypatch.setattr(services, "_ROWS_AT_ONCE", 2)
    play(a=48, b=40, c=40, d=40, e=40, f=40, g=39)
    finish_on(SUNDAY, make_player("robo", bot=True), 48)
    play(YESTERDAY, early=48)
    work()
    assert places() == {"a": 1} | dict.fromkeys("bcdef", 2)
    assert Award.objects.filter(is_shared=True).count() == 5


def test_bonus_deals_count_and_a_month_is_told_once_on_any_device(ada, client, clock):
    last = date(2026, 3, 31)
    finish_day(ada, last, 48, 10)
    play(last, bob=48)
    clock.move_to(at(last + timedelta(1), "09:00"))
    make_deal(last + timedelta(1))
    work()
    browser = browser_of(ada)
    browser.head("/")
    browser.get("/", headers={"Sec-Purpose": "prefetch"})
    assert "Well played" not in browser.get("/stored-pages.json").text
    assert "Well played! ★ 1st place March 2026" in words(browser)
    assert "Well played" not in words(browser) + words(browser_of(ada))
    assert "1st place March 2026" in words(client, "/players/ada/")


def test_a_player_who_has_begun_today_is_told_in_the_banner(deal):
    player = play(bob=40)[0].player
    work()
    finish(player, deal, 30)
    assert re.search(r'id="notices".*?1st place', browser_of(player).get("/").text, re.DOTALL)
    assert "Well played" not in words(browser_of(player))


def test_the_news_waits_while_the_database_cannot_be_written(deal, monkeypatch):
    browser = browser_of(play(bob=40)[0].player)
    work()

    def refuse(*args):
        raise OperationalError from OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("acesup_site.pages.table.mark_told", refuse)
        assert "Well played" in words(browser)
    assert "Well played" in words(browser)


def test_a_league_needs_rivals_and_later_members_take_nothing(deal):
    ada, bob, cy, dee = (game.player for game in play(ada=40, bob=30, cy=20, dee=48))
    one, two = league_of("One", ada, make_player("idle")), league_of("Two", ada, bob)
    three = league_of("Three", ada, bob, cy)
    work()
    assert "1st place · Two 2 Mar – 8 Mar 2026" in (told := words(browser_of(ada)))
    assert "And 1 more award" in told
    join(dee, three.invite_code)
    leave(three, ada)
    update_player(bob, email="bob@example.org")
    work()
    assert (places(one), places(two)) == ({}, {"ada": 1})
    assert places(three) == {"ada": 1, "bob": 2, "cy": 3}


def test_only_members_see_a_leagues_name_and_its_awards_outlive_it(client, deal):
    ada, bob = (game.player for game in play(ada=40, bob=30))
    league = league_of("<i>Ours", ada, bob)
    work()
    assert "&lt;i&gt;Ours" in words(browser_of(bob), "/players/ada/")
    for stranger in (client, browser_of(make_player("cy"))):
        page = stranger.get("/players/ada/").text
        assert ("In a league" in page, "Ours" in page, str(league.pk) in page) == (
            True,
            False,
            False,
        )
    exported = json.loads("".join(export_json(ada)))["awards"]
    assert [(each["period"], each["league"]) for each in exported] == [
        ("2026-W10", None),
        ("2026-W10", "<i>Ours"),
    ]
    delete_league(league, ada)
    update_player(ada, email="ada@example.org")
    work()
    assert "In a league" in words(browser_of(ada), "/stats/")


@pytest.mark.parametrize("how", ["void", "hide", "delete"])
def test_a_winner_who_leaves_the_board_passes_the_places_on(deal, how):
    first, *_others = play(ada=48, bob=40, cy=30, dee=20)
    work()
    {
        "void": lambda: set_voided(first, voided=True),
        "hide": lambda: update_player(first.player, is_hidden=True),
        "delete": lambda: delete_player(first.player),
    }[how]()
    work()
    assert places() == {"bob": 1, "cy": 2, "dee": 3}


@pytest.mark.parametrize("how", ["void", "hide"])
@pytest.mark.parametrize("other_day", [0, 35])
def test_a_winner_who_returns_takes_the_places_back_and_is_not_told_again(deal, how, other_day):
    first, *_others, last = play(ada=48, bob=40, cy=30, dee=20)
    finish_on(SUNDAY - timedelta(1), first.player, other_day)
    work()
    assert "Well played" in words(browser_of(first.player))
    for is_off in (True, False):
        if how == "void":
            set_voided(first, voided=is_off)
        else:
            update_player(first.player, is_hidden=is_off)
        work()
    assert places() == {"ada": 1, "bob": 2, "cy": 3}
    assert "Well played" not in words(browser_of(first.player)) + words(browser_of(last.player))


def test_a_void_lowers_a_place_without_telling_it_again(deal):
    first, _second = play(ada=48, bob=40)
    finish_on(SUNDAY - timedelta(1), first.player, 10)
    work()
    words(browser_of(first.player))
    set_voided(first, voided=True)
    work()
    assert places() == {"bob": 1, "ada": 2}
    assert "Well played" not in words(browser_of(first.player))


def test_a_guest_who_takes_a_name_gets_their_place_and_takes_nobodys(deal):
    play(bob=40)
    finish_on(SUNDAY, guest := make_guest(), 48)
    work()
    assert places() == {"bob": 1}
    sign_up("ada", PASSWORD, bot=False, viewer=guest)
    work()
    assert places() == {"ada": 1, "bob": 1}


def test_an_upgraded_site_fills_profiles_and_announces_only_last_week(ada, deal):
    for weeks_ago in range(6):
        finish_on(SUNDAY - timedelta(weeks=weeks_ago), ada, 40)
    work()
    told = words(browser_of(ada))
    assert (told.count("1st place"), "more award" in told) == (1, False)
    assert words(browser_of(ada), "/stats/").count("1st place") == 7


def test_the_audit_finds_and_mends_missing_and_unearned_awards(deal):
    play(ada=48, bob=40)
    work()
    for damage in (
        lambda: Award.objects.filter(rank=1).delete(),
        lambda: Award.objects.update(score=99),
    ):
        damage()
        assert len(list(services.audit_awards(mend=True))) == 1
        assert not list(services.audit_awards(mend=False))
    assert places() == {"ada": 1, "bob": 2}


def test_the_end_of_a_streak_is_told_once_with_the_missed_deal(deal, clock):
    guest, missed = make_guest(), make_deal(YESTERDAY)
    finish_on(MONDAY, guest, 30)
    assert "streak ended" not in words(browser_of(guest))
    finish_on(SUNDAY, guest, 30)
    page = browser_of(guest).get("/").text
    assert "Your streak ended at <b>2 days</b>" in page
    assert f'href="{missed.url}?again"' in page
    assert "streak ended" not in words(browser_of(guest))
    for days in (0, 1):
        finish_on(TODAY + timedelta(days), guest, 30)
    clock.move_to(at(TODAY + timedelta(3), "12:00"))
    make_deal(TODAY + timedelta(3))
    told = words(browser_of(guest))
    assert ("streak ended" in told, "as practice" in told) == (True, False)


def test_a_missed_deal_is_not_offered_in_the_middle_of_a_rivals_game(ada, deal):
    for day in (SUNDAY, MONDAY):
        finish_on(day, ada, 30)
    branch(ada, finish_on(YESTERDAY, make_guest(), 30), 2)
    told = words(browser_of(ada))
    assert ("streak ended" in told, "as practice" in told) == (True, False)


def test_a_streak_has_not_ended_while_yesterdays_game_can_be_finished(ada, deal, clock):
    for day in (SUNDAY, MONDAY):
        finish_on(day, ada, 30)
    clock.move_to(at(YESTERDAY, "23:55"))
    start_daily(ada, make_deal(YESTERDAY), ["d"])
    clock.move_to(at(TODAY, "00:10"))
    assert "streak ended" not in words(browser_of(ada))


def test_statistics_lead_with_the_calendar_the_run_of_wins_and_the_furthest_day(ada, client, deal):
    finish_on(SUNDAY, ada, 40)
    finish_day(ada, MONDAY, 48, 48, 44)
    finish_on(YESTERDAY, ada, 48)
    page = browser_of(ada).get("/stats/")
    assert dict(page.context["headlines"]) == {
        "Streak": 3,
        "Wins in a row": 2,
        "Best day’s score": 140,
    }
    assert page.text.index('class="calendar"') < page.text.index("Accuracy")
    finish(ada, deal, 47)
    page = client.get("/players/ada/")
    assert dict(page.context["headlines"])["Wins in a row"] == 0
    assert "Best run: 2 wins" in page.text
    assert 'class="calendar"' not in page.text

import re
from datetime import timedelta

import pytest

from games.engine import RULE_SETS
from games.models import Game
from games.services.games import start_daily, start_numbered
from leaderboards.challenges.selectors import code_for
from tests.support.factories import (
    TODAY,
    TOMORROW,
    WIN,
    YESTERDAY,
    at,
    browser_of,
    clearing,
    finish,
    finish_on,
    make_deal,
    make_player,
    with_skill,
)
from tests.support.rooms import deal_now, finish_in, make_room


def games_in_archive(player):
    weeks = browser_of(player).get("/archive/").context["weeks"]
    return {cell.date: cell.game for week in weeks for cell in week if cell and cell.deal}


def test_a_visit_makes_no_guest(client, deal, django_user_model):
    assert client.get("/").context["facts"] == ["Wed 11 Mar", "Medium"]
    assert not django_user_model.objects.exists()


def test_the_archive_shows_first_tries_before_practice(ada, deal):
    first_try = finish_on(YESTERDAY, ada, 31)
    finish(ada, first_try.deal, 48)
    make_deal(TOMORROW)
    assert games_in_archive(ada) == {YESTERDAY: first_try, TODAY: None}


def test_only_a_game_played_from_the_opening_stands_for_a_day(ada, deal):
    past = make_deal(YESTERDAY)
    start_daily(ada, past, finish=True)
    played_on = start_daily(ada, past, WIN)
    Game.objects.filter(pk=played_on.pk).update(first_round=11)
    assert games_in_archive(ada)[YESTERDAY] is None
    whole = finish(ada, past, 20)
    assert games_in_archive(ada)[YESTERDAY] == whole


def test_the_archive_tells_a_fair_score_from_a_near_win_and_sums_up_the_month(ada, deal):
    for ago, cards in enumerate((48, 47, 33), start=1):
        finish_on(TODAY - timedelta(days=ago), ada, cards)
    page = browser_of(ada).get("/archive/")
    assert re.findall(r'data-band="(\d)"', page.text)[:3] == ["1", "4", "5"]
    assert [page.context[name] for name in ("played", "deals", "wins")] == [3, 4, 1]


@pytest.mark.parametrize("month", ["2026-04", "2026-13", "0000-01", "x"])
def test_the_archive_has_no_future_or_impossible_month(client, deal, month):
    assert client.get(f"/archive/{month}/").status_code == 404


def test_practice_has_a_shareable_address(client, db):
    assert client.get("/practice/?rules=classic&number=12").url == "/practice/classic/12/"
    assert client.get("/practice/?rules=strict").url.startswith("/practice/strict/")
    assert client.get("/practice/lax/12/").status_code == 404


def test_practice_takes_a_number_as_the_site_writes_it(client, db):
    assert client.get("/practice/", {"number": "74 954"}).url == "/practice/standard/74954/"
    assert "names a daily deal" in client.get("/practice/", {"number": "#425"}).text
    assert "Write a whole number" in client.get("/practice/", {"number": "7.5"}).text


@pytest.mark.parametrize("rules", ["standard", "strict", "classic"])
def test_how_to_play_teaches_only_the_rules_of_the_site(client, db, settings, rules):
    settings.ACESUP_RULES = rules
    page, in_force = client.get("/how-to-play/").text, RULE_SETS[rules]
    assert ("You cannot draw while" in page) != in_force.may_deal_over_discard
    assert ("not alone in its pile" in page) != in_force.may_move_lone_card
    assert not any(each.label in page for each in RULE_SETS.values())


def test_replays_open_to_everyone_when_the_day_settles(client, ada, deal, clock):
    game = start_daily(ada, deal, WIN)
    pages = [f"/games/{game.id}/", f"/games/{game.id}/log.txt", f"/deals/{TODAY}/solution/"]
    assert [browser_of(ada).get(page).status_code for page in pages] == [200, 200, 404]
    assert [client.get(page).status_code for page in pages] == [404] * 3
    clock.move_to(at(TOMORROW, "00:30"))
    assert [client.get(page).status_code for page in pages] == [200] * 3


def test_the_shared_text_has_the_number_the_score_the_marks_and_the_streak(ada, deal):
    game = start_daily(ada, deal, clearing(9), finish=True)
    with_skill(game, -1, [(2, True), (3, False), (7, True)])
    text = browser_of(ada).get(f"/games/{game.id}/result/").context["share_text"]
    assert text.splitlines() == [
        "Aces Up Daily #70",
        "9/48 · 2 of 3 best moves",
        "🟩⬜🟩",
        "🔥 1 day streak",
        f"http://testserver/challenge/{code_for(game)}/",
    ]


def test_a_retry_shares_the_first_try(ada, deal):
    finish(ada, deal, 9)
    retry = finish(ada, deal, 48)
    lines = browser_of(ada).get(f"/games/{retry.id}/result/").context["share_text"].splitlines()
    assert (lines[1], lines[3]) == ("9/48", "Retry: 48/48")


def test_a_reload_after_midnight_points_back_to_the_unfinished_game(ada, deal, clock):
    make_deal(TOMORROW)
    start_daily(ada, deal, ["d"])
    for clock_time, is_offered in (("00:01", True), ("00:30", False)):
        clock.move_to(at(TOMORROW, clock_time))
        assert (f'href="/deals/{TODAY}/"' in browser_of(ada).get("/").text) == is_offered


@pytest.mark.parametrize(
    ("query", "grade"), [("rules=standard", "Easy"), ("difficulty=hard", "Hard")]
)
def test_practice_deals_a_graded_number(ada, query, grade):
    browser = browser_of(ada)
    table = browser.get(f"/practice/?{query}", follow=True).context
    assert table["facts"][0] == grade
    game = start_numbered(ada, table["number"], "standard", finish=True)
    result = browser.get(f"/games/{game.id}/result/").text
    assert f"difficulty={grade.lower()}" in result


def test_playing_a_finished_number_again_opens_a_dealt_table(ada, deal):
    game, browser = start_numbered(ada, 7, "standard", ["d"], finish=True), browser_of(ada)
    assert 'href="/practice/standard/7/?again"' in browser.get(f"/games/{game.id}/").text
    assert browser.get("/practice/?number=7", follow=True).context["game"] is None
    assert browser.get("/practice/standard/7/").context["game"] == game


def test_a_replay_offers_the_way_to_the_table_that_suits_its_game(ada, deal):
    def links(game):
        page = browser_of(ada).get(f"/games/{game.id}/").text
        return re.findall(r'<a class="button"\s+href="([^"]*)">([^<]*)</a>', page)

    assert ("/", "Back to today’s deal") in links(finish(ada, deal, 9))
    retry = start_daily(ada, deal, clearing(9))
    assert (f"/?game={retry.id}", "Continue this game") in links(retry)
    past = finish_on(YESTERDAY, ada, 31)
    assert (f"/deals/{YESTERDAY}/?again", "Play this deal") in links(past)
    deal_now(code := make_room(ada, make_player("kim")), ada)
    in_room = finish_in(code, ada, 9)
    assert (in_room.deal.url, "Back to the room") in links(in_room)

"""What bonus games add to the boards, and what they leave alone."""

import pytest
from django.urls import reverse

from acesup_site.staff.moderation.models import Report
from common.players.models import Player
from games.models import Kind
from games.services.games import start_daily
from games.services.logs import save_log
from games.services.records import set_voided
from leaderboards.models import Entry, PlayerScorecard
from leaderboards.selectors.results import scorecard_of
from leaderboards.services.audit import audit_entries, audit_tallies
from tests.support.factories import (
    TODAY,
    TOMORROW,
    WIN,
    YESTERDAY,
    at,
    browser_of,
    client_of,
    finish_day,
    make_bonus_deals,
    make_guest,
    make_player,
    sign_in_as,
    with_skill,
)


@pytest.fixture(autouse=True)
def boards_match_the_games(deal):
    yield
    assert [*audit_entries(mend=False), *audit_tallies(mend=False)] == []


def rows(period="today", **query):
    results = client_of().get(f"leaderboards/{period}/", **query).json()["results"]
    return [
        [row[key] for key in ("rank", "player", "cleared", "bonus", "score")] for row in results
    ]


def rank_of(game):
    return client_of(game.player).get(f"games/{game.pk}/").json()["rank"]


def test_boards_rank_by_all_the_cards_of_each_day(ada):
    bo = make_player("bob")
    finish_day(bo, YESTERDAY, 48, 48, 48, 48, 48)
    (stopped,) = finish_day(bo, TODAY, 48, clock_time="09:00")
    games = finish_day(ada, TODAY, 48, 48, 44)
    assert rows() == [[1, "ada", 48, 92, 140], [2, "bob", 48, 0, 48]]
    assert rows("all") == [[1, "bob", 96, 192, 288], [2, "ada", 48, 92, 140]]
    assert [rank_of(game) for game in (*games, stopped)] == [1, 1, 1, 2]
    assert list(scorecard_of(bo).score.items()) == [(YESTERDAY, 240), (TODAY, 48)]


def test_bots_rank_the_same_way():
    finish_day(make_player("robot", bot=True), TODAY, 48, 30)
    assert rows(board="bots") == [[1, "robot", 48, 30, 78]]


def test_wins_streaks_accuracy_and_the_best_board_stay_on_the_daily_deal(api, ada):
    daily, _won, lost = finish_day(ada, TODAY, 48, 48, 3)
    with_skill(daily, 0)
    with_skill(lost, -20)
    profile = api.get("players/ada/").json()
    figures = [profile[key] for key in ("played", "wins", "streak", "average", "accuracy")]
    assert figures == [1, 1, 1, 48, 100]
    assert api.get("leaderboards/all/").json()["me"]["wins"] == 1
    assert rows(board="best") == [[1, "ada", 48, 0, 48]]


def test_the_histogram_counts_everyone_who_went_on_as_a_winner(api, ada):
    finish_day(ada, TODAY, 48, 48, 44)
    finish_day(make_player("bob"), TODAY, 48, 5)
    finish_day(make_player("cyd"), TODAY, 40)
    histogram = api.get("leaderboards/today/").json()["histogram"]
    assert (len(histogram), histogram[40], histogram[48]) == (49, 1, 2)


def test_the_page_and_the_csv_file_show_the_score(ada):
    finish_day(ada, TODAY, 48, 44)
    browser = browser_of(ada)
    page = browser.get("/leaderboard/today/").text
    assert ">92<" in page
    download = browser.get("/leaderboard/all/board.csv").getvalue().decode("utf-8-sig")
    assert download.split() == ["rank,player,cleared,days,wins,bonus,score", "1,ada,48,1,1,44,92"]


@pytest.mark.parametrize(
    ("voided", "left"), [(0, []), (1, [[1, "ada", 48, 0, 48]]), (2, [[1, "ada", 48, 48, 96]])]
)
def test_voiding_takes_the_later_games_off_and_undoing_brings_them_back(ada, voided, left):
    games = finish_day(ada, TODAY, 48, 48, 44)
    set_voided(games[voided], voided=True)
    assert (rows(), rows("all"), rank_of(games[2])) == (left, left, None)
    set_voided(games[voided], voided=False)
    assert rows() == [[1, "ada", 48, 92, 140]]


@pytest.mark.parametrize(
    ("own", "score", "still_ranked"),
    [
        ((), 140, [True, True, True]),
        ((40,), 40, [False, False, False]),
        ((48,), 140, [False, True, True]),
        ((48, 30), 78, [False, False, False]),
        ((48, 48), 140, [False, False, True]),
    ],
)
def test_a_guests_bonus_games_count_where_the_account_has_earned_a_try(
    ada, own, score, still_ranked
):
    guest = make_guest()
    games = finish_day(guest, TODAY, 48, 48, 44)
    assert browser_of(guest).get("/api/v1/leaderboards/today/").json()["me"]["score"] == 140
    if own:
        finish_day(ada, TODAY, *own)
    sign_in_as(ada, guest)
    assert rows()[0][-1] == score
    assert [ada.games.get(pk=game.pk).kind == Kind.FIRST for game in games] == still_ranked


def test_a_guests_bonus_game_waits_for_the_accounts_unfinished_game(ada, deal):
    guest, own = make_guest(), start_daily(ada, deal)
    finish_day(guest, TODAY, 48, 44)
    sign_in_as(ada, guest)
    assert rows() == []
    save_log(own, WIN)
    assert rows() == [[1, "ada", 48, 44, 92]]


def test_audit_finds_and_mends_lost_bonus_cards(ada):
    finish_day(ada, TODAY, 48, 44)
    PlayerScorecard.objects.update(bonus="")
    Entry.objects.update(bonus=0)
    assert len(list(audit_entries(mend=True))) == 5


def test_yesterdays_result_is_the_whole_days(ada):
    finish_day(make_player("bob"), YESTERDAY, 48)
    finish_day(ada, YESTERDAY, 48, 44)
    yesterday = browser_of(ada).get("/").context["welcome"]["yesterday"]
    assert (yesterday["score"], yesterday["rank"]) == (92, (1, 0, 2))


def test_an_overdue_bonus_game_leaves_the_profile_alone(api, ada, clock):
    finish_day(ada, TODAY, 48)
    start_daily(ada, make_bonus_deals(TODAY)[0], WIN[:3])
    clock.move_to(at(TOMORROW, "01:00"))
    assert api.get("players/ada/").json()["average"] == 48


def test_a_bonus_game_can_be_reported_and_found_by_an_operator(ada):
    game = finish_day(ada, TODAY, 48, 44)[1]
    reporter, address = browser_of(make_player("bob")), reverse("report-player", args=["ada"])
    assert "Bonus deal 1: 44 cards cleared" in reporter.get(address).text
    reporter.post(address, {"subject": f"{TODAY}/1"})
    assert Report.objects.get().game == game
    operator = make_player("olga")
    Player.objects.filter(pk=operator.pk).update(is_staff=True, is_superuser=True)
    assert (
        browser_of(operator).get(reverse("admin:games_game_change", args=[game.pk])).status_code
        == 200
    )

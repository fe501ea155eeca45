"""Bonus deals: making them, earning them, and playing them. Their boards are tested apart."""

import pytest
from django.test import Client

from games import tasks
from games.models import Deal, DealOrder, Series
from games.selectors.bonus import day_progress
from games.services import deals
from games.services.deadlines import settle_due_days
from games.services.games import start_daily
from games.services.records import set_voided
from tests.support.factories import (
    DECK,
    TODAY,
    TOMORROW,
    WIN,
    YESTERDAY,
    at,
    browser_of,
    clearing,
    client_of,
    finish,
    finish_day,
    make_bonus_deals,
    make_deal,
    pick_the_known_deal,
)

PAGE = f"/deals/{TODAY}/bonus/1/"


@pytest.fixture
def bonus(deal):
    return make_bonus_deals(TODAY)


@pytest.fixture
def known_daily_deals(db, clock, monkeypatch):
    monkeypatch.setattr(deals, "pick_in_subprocess", pick_the_known_deal)


def start(api, n, moves=(), day="today"):
    return api.post(f"deals/{day}/bonus/{n}/games/", moves=list(moves))


def statuses(api, day="today"):
    return [api.get(f"deals/{day}/bonus/{n}/").status_code for n in range(1, 5)]


def test_each_win_opens_one_more_deal_up_to_four(api, ada, deal, bonus):
    assert statuses(api) == statuses(client_of()) == [403] * 4
    finish(ada, deal, 48)
    for n in range(1, 5):
        assert statuses(api) == [200] * n + [403] * (4 - n)
        assert day_progress(ada, TODAY).next_url == f"/deals/{TODAY}/bonus/{n}/"
        assert api.get(f"deals/today/bonus/{n}/").json()["deck"] is None
        game = start(api, n, WIN).json()
        assert (game["kind"], game["bonus"], game["rank"]) == ("first", n, 1)
    progress = day_progress(ada, TODAY)
    assert (progress.score, progress.next_url) == (240, None)
    assert [start(api, n).status_code for n in (0, 5)] == [404, 404]


def test_the_first_loss_ends_the_day_and_has_no_second_try(api, ada, bonus):
    finish_day(ada, TODAY, 48, 44)
    assert start(api, 1).json()["code"] == "game_over"
    assert start(api, 2).status_code == 403
    progress = day_progress(ada, TODAY)
    assert (progress.scores, progress.next_url) == ([48, 44], None)


def test_a_won_retry_opens_nothing(api, ada, deal, bonus):
    finish(ada, deal, 40)
    finish(ada, deal, 48)
    assert start(api, 1).status_code == 403


def test_a_voided_win_opens_nothing(api, ada, deal, bonus):
    set_voided(finish(ada, deal, 48), voided=True)
    assert statuses(api) == [403] * 4


def test_no_page_shows_a_card_of_an_unearned_deal(ada, deal, bonus):
    for browser in (Client(), browser_of(ada)):
        for address in (PAGE, f"{PAGE}solution/"):
            page = browser.get(address)
            assert page.status_code == 403
            assert f'"{DECK[0]}"' not in page.text
    finish(ada, deal, 48)
    page = browser_of(ada).get(PAGE)
    assert page.context["heading"] == "Bonus deal 1"
    assert page.context["setup"]["startUrl"] == f"/api/v1{PAGE}games/"
    assert browser_of(ada).get(f"{PAGE}solution/").status_code == 404


def test_a_settled_day_is_open_to_all_as_practice(api, bonus, clock):
    clock.move_to(at(TOMORROW, "00:29"))
    assert statuses(api, TODAY) == [403] * 4
    clock.move_to(at(TOMORROW, "00:30"))
    assert client_of().get(f"deals/{TODAY}/bonus/4/").json()["seed"] == bonus[3].seed
    assert start(api, 4, day=TODAY).json()["kind"] == "practice"
    assert Client().get(f"{PAGE}solution/").status_code == 200
    assert f'href="{PAGE}"' in Client().get(f"/days/{TODAY}/").text


def test_a_game_begun_before_midnight_counts_until_the_deadline(api, ada, bonus, clock):
    finish_day(ada, TODAY, 48)
    game = start_daily(ada, bonus[0], clearing(20))
    make_deal(TOMORROW)
    clock.move_to(at(TOMORROW, "00:10"))
    assert day_progress(ada, TODAY).next_url == PAGE
    assert f'href="{PAGE}' in browser_of(ada).get("/").text
    clock.move_to(at(TOMORROW, "00:31"))
    settle_due_days()
    assert api.get(f"games/{game.pk}/").json()["timed_out"]
    assert api.get(f"leaderboards/{TODAY}/").json()["me"]["score"] == 68


def test_a_game_begun_after_midnight_is_practice(api, ada, bonus, clock):
    finish_day(ada, TODAY, 48)
    clock.move_to(at(TOMORROW, "00:10"))
    assert day_progress(ada, TODAY).next_url is None
    assert start(api, 1, WIN, day=TODAY).json()["kind"] == "practice"
    assert start(api, 2, day=TODAY).status_code == 403


def test_a_downloaded_log_names_its_bonus_deal(api, ada, bonus):
    game = finish_day(ada, TODAY, 48, 48)[1]
    download = browser_of(ada).get(f"/games/{game.pk}/log.txt")
    assert f"acesup-{TODAY}-bonus-1.txt" in download["Content-Disposition"]
    assert "# bonus: 1\n" in download.text
    for other in ("deals/today/games/", "deals/today/bonus/2/games/"):
        assert api.post(other, moves=download.text).status_code == 400
    assert day_progress(ada, TODAY).next_number == 2


def test_todays_bonus_deals_follow_todays_deal_and_the_others_come_last(known_daily_deals):
    deals.order_site_deals()
    orders = [(each.series_id, each.date) for each in deals.make_ordered_deals.pending()]
    assert orders[:3] == [("daily", TODAY), ("bonus-1", TODAY), ("daily", TOMORROW)]
    assert [series for series, _day in orders[-7:]] == ["daily", *["bonus-1"] * 6]
    while tasks.make_deals():
        pass
    made = Deal.objects.filter(series__in=Series.BONUS)
    assert (made.count(), made.filter(date__lt=TODAY).count()) == (28, 0)
    assert not DealOrder.objects.exists()


def test_a_site_with_no_worker_makes_them_for_the_first_winner(api, ada, deal):
    assert statuses(api) == [403] * 4
    assert Deal.objects.count() == 1
    finish(ada, deal, 48)
    assert start(api, 1).status_code == 201
    assert Deal.objects.count() == 5


def test_a_day_that_closed_without_them_gets_none(api, deal):
    make_deal(YESTERDAY)
    deals.order_deal(deals.site_series(1), YESTERDAY)
    deals.make_ordered_deals()
    assert statuses(api, YESTERDAY) == statuses(api, TOMORROW) == [404] * 4
    assert not DealOrder.objects.exists()


def test_they_move_with_their_daily_deal_when_the_zone_changes(known_daily_deals, settings):
    while tasks.make_deals():
        pass
    before = Deal.objects.get(series="bonus-3", date=TOMORROW).closes_at
    settings.ACESUP_TIME_ZONE = "Asia/Tokyo"
    tasks.make_deals()
    times = Deal.objects.filter(date=TOMORROW).values_list("opens_at", "closes_at", "settles_at")
    assert len(set(times)) == 1
    assert times[0][1] != before


def test_an_uploaded_log_goes_to_its_bonus_deal_only_once_that_is_earned(ada, deal, bonus):
    form = {"log": f"# date: {TODAY}\n# Bonus: 1\n{' '.join(WIN)}", "submit": "1"}
    browser = browser_of(ada)
    assert "win the deal before it" in browser.post("/logs/", form).text
    finish(ada, deal, 48)
    asked = browser.post("/logs/", form)
    assert "your one try at bonus deal 1" in asked.text
    agreed = {"log": asked.context["log"], "date": TODAY, "agreed": asked.context["agreement"]}
    assert browser.post("/logs/", form | agreed).url.startswith(PAGE)
    assert day_progress(ada, TODAY).scores == [48, 48]

"""Making deals, midnight, and settling."""

from datetime import timedelta
from threading import Event

import pytest
from django.core.management import CommandError, call_command

from acesup_site.celery import app
from common.environment import SECRET_NAMES
from common.jobs.selectors import failing_jobs
from common.keys import replace_secret
from games import tasks
from games.engine import RULE_SETS, Status, deck_of_seed, read_log, replay
from games.models import Deal, Game, Series
from games.services import deals
from games.services.deadlines import settle_days
from games.services.games import start_daily
from tests.support.client import error_of
from tests.support.factories import (
    TODAY,
    TOMORROW,
    WIN,
    at,
    clearing,
    client_of,
    dealing,
    make_deal,
    pick_the_known_deal,
)
from tests.support.processes import wait_for


def test_the_task_keeps_a_week_ready_and_a_week_behind(db, clock, monkeypatch):
    monkeypatch.setattr(deals, "pick_in_subprocess", pick_the_known_deal)
    task = app.tasks["games.tasks.make_deals"]
    monkeypatch.setattr(task, "apply_async", lambda args, queue: task(*args))
    task()
    daily = Deal.objects.filter(series="daily")
    offsets = [(deal.date - TODAY).days for deal in daily.order_by("pk")]
    assert offsets == [*range(7), *range(-7, 0)]
    made = list(daily.order_by("date").values())
    assert [deal["date"] for deal in made] == [TODAY + timedelta(days=n) for n in range(-7, 7)]
    tasks.make_deals()
    assert list(daily.order_by("date").values()) == made


def test_changing_a_secret_or_the_rules_changes_no_stored_deal(db, clock, settings):
    call_command("make_deals", "--days=1")
    stored = client_of().get("deals/today/").json()
    settings.ACESUP_DEAL_SECRET = settings.SECRET_KEY = "another secret, long enough to be one"
    for name in SECRET_NAMES:
        replace_secret(name, settings.SECRET_KEY)
    settings.ACESUP_RULES = "classic"
    call_command("changesettings")
    call_command("make_deals", f"--from={TODAY}", "--days=2")
    assert client_of().get("deals/today/").json() == stored
    assert Deal.objects.get(date=TOMORROW).rules == "classic"
    for deal in Deal.objects.all():
        assert deal.cards == deck_of_seed(deal.seed)
        solved = replay(deal.cards, read_log(deal.solution), RULE_SETS[deal.rules])
        assert solved.position.status is Status.WON


@pytest.mark.parametrize("argument", ["--from=2026-02-30", "--days=0", "--from=9999-12-30"])
def test_make_deals_refuses_impossible_dates(argument):
    with pytest.raises(CommandError, match=argument.partition("=")[0] + "|10000"):
        call_command("make_deals", argument)


def test_today_is_playable_with_no_worker(api, clock):
    assert api.start(["d"]).json()["stock"] == 44


def test_a_game_across_midnight_counts_for_its_own_day_and_blocks_nothing(api, deal, clock):
    make_deal(TOMORROW)
    clock.move_to(at(TODAY, "23:59"))
    game = api.start(dealing(1)).json()
    clock.move_to(at(TOMORROW, "00:01"))
    settle_days()
    assert api.start().json()["kind"] == "first"
    finished = api.save(game, WIN).json()
    assert (finished["kind"], finished["date"], finished["rank"]) == ("first", str(TODAY), 1)
    assert api.get(f"leaderboards/{TODAY}/").json()["me"]["cleared"] == 48
    assert api.get("leaderboards/today/").json()["players"] == 0


def test_the_deadline_holds_with_no_worker(api, deal, clock):
    game = api.start(clearing(9)).json()
    clock.move_to(at(TOMORROW, "00:30"))
    response = api.save(game, WIN)
    assert error_of(response) == (409, "game_over")
    ended = response.json()["game"]
    assert (ended["status"], ended["cleared"], ended["rank"]) == ("ended", 9, 1)


def test_settling_catches_up_on_missed_days_and_leaves_practice_alone(ada, api, deal, clock):
    for offset in range(3):
        day = TODAY + timedelta(days=offset)
        clock.move_to(at(day, "12:00"))
        start_daily(ada, deal if offset == 0 else make_deal(day), clearing(10))
    practice = start_daily(ada, make_deal(TODAY - timedelta(days=1)), ["d"])
    clock.shift(timedelta(days=4))
    settle_days()
    settle_days()
    assert list(Game.objects.filter(finished_at=None)) == [practice]
    assert not Deal.objects.filter(settled_at=None).exists()
    assert api.get("leaderboards/all/").json()["me"]["cleared"] == 30


def test_a_missing_deal_holds_no_request_and_is_made_with_no_worker(
    transactional_db, clock, client, monkeypatch
):
    is_picked = Event()

    def pick_slowly(*arguments):
        assert is_picked.wait(20)
        return pick_the_known_deal(*arguments)

    monkeypatch.setattr(deals, "pick_in_subprocess", pick_slowly)
    page = client.get("/")
    assert (page.status_code, "being shuffled" in page.text, "Refresh" in page) == (202, True, True)
    assert client.get("/practice/standard/7/").status_code == 200
    is_picked.set()
    wait_for(Deal.objects.exists)
    assert client_of().get("deals/today/").json()["date"] == str(TODAY)
    assert client.get("/").status_code == 200
    wait_for(lambda: not deals._making_here.locked())


def test_a_series_whose_deal_fails_holds_up_no_other(db, clock, monkeypatch):
    monkeypatch.setattr(deals, "pick_in_subprocess", pick_the_known_deal)
    broken = Series.objects.create(id="broken", time_zone="Mars/Olympus")
    deals.order_deal(broken, TODAY, at(TODAY, "00:00") - timedelta(days=1))
    deals.order_deal(deals.site_series(), TODAY)
    deals.make_ordered_deals()
    assert Deal.objects.get().is_daily
    assert failing_jobs() == {"deals": 1}

"""The stock of spare deals, with a worker and with none."""

import pytest

from common.jobs.jobs import JOBS
from games.analysis.skill import measure_games
from games.engine import STANDARD, Status, read_log, replay
from leaderboards.rooms import services, stock, tasks
from leaderboards.rooms.models import SpareDeal
from tests.support.rooms import deal_now, stock_deals


def test_the_stock_fills_a_deal_at_a_time_and_then_costs_nothing(db):
    tasks.stock_spare_deals()
    assert SpareDeal.objects.count() == 1
    stock_deals(stock.USUAL_STOCK - 1)
    tasks.stock_spare_deals()
    assert SpareDeal.objects.count() == stock.USUAL_STOCK


def test_a_change_of_rules_replaces_the_stock(db, settings):
    stock_deals()
    settings.ACESUP_RULES = "classic"
    assert not stock.has_spare()
    tasks.stock_spare_deals()
    assert list(SpareDeal.objects.values_list("rules", flat=True)) == ["classic"]


def test_marks_come_first_and_daily_deals_have_another_worker():
    assert stock.pick_spares.priority > measure_games.priority
    assert stock.pick_spares.queue == measure_games.queue != JOBS["deals"].queue


def test_a_room_waits_for_the_workers_deal_and_its_time_starts_then(ada, clock):
    code = services.open_room(ada).room.code
    assert deal_now(code, ada).room.phase == "countdown"
    clock.shift(600)
    stock.pick_spares()
    state = services.load_room(code, ada)
    deal = state.room.deal
    assert (state.room.phase, deal.needs_no_luck) == ("playing", True)
    assert replay(deal.cards, read_log(deal.solution), STANDARD).position.status is Status.WON


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_with_no_worker_the_web_process_picks(ada):
    code = services.open_room(ada).room.code
    with stock._picking_here:
        assert deal_now(code, ada).room.phase == "playing"

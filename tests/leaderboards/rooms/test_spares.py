"""The stock of spare deals, with a worker and with none."""

import pytest

from common.jobs.jobs import JOBS
from games.analysis.skill import measure_games
from games.engine import STANDARD, Status, read_log, replay
from games.models import Game
from leaderboards.rooms import services, spares
from leaderboards.rooms.models import SpareDeal
from tests.support.factories import finish
from tests.support.rooms import deal_now, finish_in, make_room, stock_deals


def test_the_stock_fills_a_deal_at_a_time_and_then_costs_nothing(db):
    spares.add_to_usual_stock()
    assert SpareDeal.objects.count() == 1
    stock_deals(spares.USUAL_STOCK - 1)
    spares.add_to_usual_stock()
    assert SpareDeal.objects.count() == spares.USUAL_STOCK


def test_a_change_of_rules_replaces_the_stock(db, settings):
    stock_deals()
    settings.ACESUP_RULES = "classic"
    assert not spares.has_spare()
    spares.add_to_usual_stock()
    assert list(SpareDeal.objects.values_list("rules", flat=True)) == ["classic"]


def test_marks_come_first_and_daily_deals_have_another_worker():
    assert spares.pick_spares.priority > measure_games.priority
    assert spares.pick_spares.queue == measure_games.queue != JOBS["deals"].queue


def test_a_rooms_games_are_measured_after_first_tries_that_are_ranked(ada, deal, monkeypatch):
    deal_now(code := make_room(ada), ada)
    in_room, measured = finish_in(code, ada, 5), []
    ranked = finish(ada, deal, 5)

    def measure(game):
        measured.append(game)
        Game.objects.filter(pk=game.pk).update(skill=0)

    monkeypatch.setattr(measure_games, "process", measure)
    measure_games()
    assert measured == [ranked, in_room]


def test_a_room_waits_for_the_workers_deal_and_its_time_starts_then(ada, clock):
    code = services.open_room(ada).room.code
    assert deal_now(code, ada).room.phase == "countdown"
    clock.shift(600)
    spares.pick_spares()
    state = services.load_room(code, ada)
    deal = state.room.deal
    assert (state.room.phase, deal.needs_no_luck) == ("playing", True)
    assert replay(deal.cards, read_log(deal.solution), STANDARD).position.status is Status.WON


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_with_no_worker_the_web_process_picks(ada, monkeypatch):
    monkeypatch.setattr(spares, "_SECONDS_FOR_A_WORKER", 0)
    code = services.open_room(ada).room.code
    with spares._picking_here:
        assert deal_now(code, ada).room.phase == "playing"

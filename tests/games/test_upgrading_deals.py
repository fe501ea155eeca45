from importlib import import_module

from django.apps import apps

from games.models import Deal, DealOrder, Series
from games.services import deals
from tests.support.factories import TODAY, TOMORROW, YESTERDAY, make_deal, pick_the_known_deal

migration = import_module("games.migrations.0010_pick_coming_deals_again")


def test_an_upgrade_picks_the_coming_deals_again_and_keeps_the_opened_ones(db, clock, monkeypatch):
    opened = {make_deal(day).seed for day in (YESTERDAY, TODAY)}
    coming = make_deal(TOMORROW)
    sealed = Series.objects.create(id="sealed", rules="strict")
    Deal.objects.filter(pk=coming.pk).update(series=sealed)
    make_deal(TOMORROW)

    migration.order_coming_deals_again(apps, None)

    assert set(Deal.objects.values_list("seed", flat=True)) == opened
    monkeypatch.setattr(deals, "pick_in_subprocess", pick_the_known_deal)
    deals.make_ordered_deals()
    again = Deal.objects.filter(date=TOMORROW)
    assert {deal.series_id for deal in again} == {"daily", "sealed"}
    assert all(deal.seed != coming.seed and deal.opens_at == coming.opens_at for deal in again)
    assert not DealOrder.objects.exists()

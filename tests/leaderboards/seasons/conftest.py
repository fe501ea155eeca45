from datetime import timedelta

import pytest

from games.services import deals
from leaderboards.seasons.services import create_season
from leaderboards.services.leagues import create_league, join
from tests.support.factories import TODAY, make_player, pick_the_known_deal


@pytest.fixture(autouse=True)
def known_deals(monkeypatch):
    monkeypatch.setattr(deals, "pick_in_subprocess", pick_the_known_deal)


@pytest.fixture
def bob(db):
    return make_player("bob")


@pytest.fixture
def league(ada, bob, deal):
    league = create_league(ada, "Third floor")
    join(bob, league.invite_code)
    return league


@pytest.fixture
def new_season(league, ada):
    def new_season(days=3, **rules):
        dates = {"first_day": TODAY, "last_day": TODAY + timedelta(days - 1)}
        return create_season(league, ada, **{"name": "Spring", **dates, **rules})

    return new_season

from datetime import timedelta

import pytest

from games.services import deals
from games.services.deals import make_ordered_deals
from leaderboards.seasons.services.deals import order_sealed_deals
from leaderboards.seasons.services.finishing import settle_seasons
from leaderboards.seasons.services.posts import send_posts
from leaderboards.seasons.services.rules import create_season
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


@pytest.fixture
def work():
    """Runs the daily worker's jobs for seasons until nothing is pending."""

    def work():
        for job in (order_sealed_deals, make_ordered_deals, settle_seasons, send_posts):
            while job() or job.due().exists():
                pass

    return work

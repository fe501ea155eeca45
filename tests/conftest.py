import os

import pytest
import time_machine
from django.core.cache import cache
from hypothesis import HealthCheck, settings

from acesup_site.web.limits.counting import counter
from games.services import deals
from tests.support.catalogues import new_locale  # noqa: F401
from tests.support.factories import (
    TODAY,
    at,
    client_of,
    make_deal,
    make_player,
    pick_known_bonus_deals,
)
from tests.support.pseudo_language import pseudo_language, pseudo_locale  # noqa: F401

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# Playwright runs an event loop, beside which Django would refuse to query.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"


# In these browser tests requests overlap, so they depend on the database's locks.
_OVERLAPPING = ("test_never_lost.py", "test_whole_game.py")


def pytest_configure(config):
    config.addinivalue_line("markers", "database: CI runs it again on PostgreSQL and Redis")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks the tests that depend on the database. System tests start both kinds themselves."""
    for item in items:
        fixtures = set(getattr(item, "fixturenames", ()))
        if "live_server" in fixtures:
            depends = item.path.name in _OVERLAPPING
        else:
            depends = fixtures & {"db", "transactional_db"} or item.get_closest_marker("django_db")
        if depends:
            item.add_marker("database")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"In CI a skip is a failure. {report.longrepr[2]}"
    return report


@pytest.fixture(autouse=True)
def nothing_held_from_other_tests():
    counter.clear()
    cache.clear()


@pytest.fixture(autouse=True)
def bonus_deals_without_the_solver(monkeypatch):
    """Picking them would cost every test that runs the deal task a minute or more."""
    monkeypatch.setattr(deals, "pick_bonus_in_subprocess", pick_known_bonus_deals)


@pytest.fixture
def clock():
    """Noon on TODAY, and running."""
    with time_machine.travel(at(TODAY, "12:00")) as traveller:
        yield traveller


@pytest.fixture
def deal(db, clock):
    return make_deal(TODAY)


@pytest.fixture
def ada(db):
    return make_player("ada")


@pytest.fixture
def api(ada):
    return client_of(ada)

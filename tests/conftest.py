import os

import pytest
import time_machine
from hypothesis import HealthCheck, settings

from acesup_site.limits.counting import counter
from tests.support.factories import TODAY, at, client_of, make_deal, make_player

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


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"In CI a skip is a failure. {report.longrepr[2]}"
    return report


@pytest.fixture(autouse=True)
def no_hits_held_from_other_tests():
    counter.clear()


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

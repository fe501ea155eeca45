import pytest

from games.arena import models, scoring
from tests.support.factories import client_of, make_player


@pytest.fixture(autouse=True)
def small_runs(monkeypatch):
    monkeypatch.setattr(models, "TABLES", 12)
    monkeypatch.setattr(scoring, "_TABLES_PER_BATCH", 5)


@pytest.fixture
def robot(db, clock):
    return make_player("robot", bot=True)


@pytest.fixture
def bot(robot):
    return client_of(robot)

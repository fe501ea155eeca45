import pytest

from common.players.models import Player
from tests.support.factories import browser_of


@pytest.fixture
def operator(deal):
    return browser_of(Player.objects.create_superuser("operator"))

import pytest

from tests.support.push import PushService


@pytest.fixture
def service(settings, deal):
    """A push service, which is the only one that the site may send to."""
    service = PushService()
    settings.ACESUP_PUSH_SERVICES = [service.origin]
    yield service
    service.stop()

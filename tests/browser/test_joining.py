"""Getting into a private site: by an invitation, and through a provider on another host name."""

import pytest
import time_machine
from playwright.sync_api import expect

from acesup_site.accounts.access.models import Invitation
from common.players.models import Player
from games.days import DAY
from games.selectors.deals import today
from tests.browser.pages import check
from tests.support.factories import PASSWORD, make_deal
from tests.support.processes import running_provider

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def private_site(settings, drained_server, clock):
    # The provider dates its tokens by the real clock.
    clock.move_to(time_machine.escape_hatch.time.time())
    for day in (today(), today() + DAY):
        make_deal(day)
    settings.ACESUP_ACCESS, settings.OIDC_NAME = "private", "Acme"
    settings.OIDC_CLIENT_ID, settings.OIDC_CLIENT_SECRET = "aces", "secret"
    settings.OIDC_NEEDS_INVITATION = False
    with running_provider(drained_server.url) as settings.OIDC_ISSUER:
        yield


def sign_on(page):
    page.goto("/")
    check(page)
    page.get_by_role("link", name="Continue with Acme").tap()
    page.get_by_role("button", name="Authorize").dispatch_event("click")
    expect(page.get_by_role("heading")).to_have_text("Choose a name")
    check(page)


def test_an_invitation_leads_to_a_dealt_table(new_device):
    page = new_device()
    page.goto(Invitation.objects.create().path)
    check(page)
    page.get_by_label("Name").fill("Kim")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").dblclick()
    expect(page.locator("[data-card]")).to_have_count(4)
    assert Player.objects.get().username == "Kim"


def test_a_newcomer_signs_on_and_chooses_a_name(new_device):
    page = new_device(extra_http_headers={"X-Person": "kim"})
    sign_on(page)
    page.get_by_role("button", name="Start playing").dblclick()
    expect(page.locator("[data-card]")).to_have_count(4)
    assert Player.objects.get().username == "kim"


def test_a_player_connects_the_account_that_they_have(new_device, ada):
    page = new_device(extra_http_headers={"X-Person": "ada"}, color_scheme="dark")
    sign_on(page)
    page.get_by_role("link", name="Connect your account").tap()
    page.get_by_label("Name").fill("ada")
    check(page)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Connect").dblclick()
    expect(page.locator("[data-card]")).to_have_count(4)
    assert Player.objects.get() == ada

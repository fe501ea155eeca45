import pytest
from axe_playwright_python.sync_playwright import Axe

from acesup_site.accounts.services import new_token
from games import tasks
from games.analysis.reviews import request_review
from games.services.choices import count_next_batch
from games.services.deadlines import settle_due_days
from games.services.games import start_numbered
from leaderboards.services.leagues import create_league, join
from tests.support.factories import YESTERDAY, finish, finish_on, make_player

pytestmark = pytest.mark.slow

SCREENS = {
    "light phone": {"color_scheme": "light"},
    "dark phone": {"color_scheme": "dark"},
    "light desktop": {"color_scheme": "light", "viewport": {"width": 1280, "height": 800}},
}


@pytest.mark.parametrize("screen", SCREENS)
def test_no_page_has_a_violation_or_scrolls_sideways(new_device, ada, deal, settings, screen):
    settings.ACESUP_SENDS_MAIL = True
    bob = make_player("W" * 30)
    old = finish_on(YESTERDAY, ada, 20)
    finish_on(YESTERDAY, bob, 48)
    finish(ada, deal, 48)
    league = create_league(ada, "W" * 50)
    join(bob, league.invite_code)
    new_token(ada)
    settle_due_days()
    count_next_batch()
    careless = start_numbered(ada, 8, "standard", ["d"] * 12, finish=True)
    for game in (old, careless):
        request_review(game, ada)
        tasks.analyse()
    signed_in = f"""
        /archive/ /practice/ /how-to-play/ /logs/ /games/ /games/{old.id}/ /games/{old.id}/review/
        /games/{careless.id}/review/ /games/{careless.id}/practise/
        /deals/{YESTERDAY}/solution/ /leaderboard/ /leaderboard/{YESTERDAY}/ /leaderboard/all/
        /stats/ /leagues/ /leagues/{league.pk}/ /leagues/{league.pk}/members/ /account/
        /days/{YESTERDAY}/ /arena/ /learn/
        /account/password/ /account/email/ /account/delete/ /api/docs/
    """
    signed_out = f"""
        / /stats/ /account/sign-in/ /account/sign-up/ /account/reset/ /account/reset/sent/
        /account/reset/a/b/ /leagues/join/{league.invite_code}/ /nothing/
    """
    problems = []

    def check(page, name):
        options = {"resultTypes": ["violations"]}
        if name == "/api/docs/":
            page.wait_for_selector(".opblock")
            # Swagger UI puts each route's link inside the button that opens it.
            options["rules"] = {"nested-interactive": {"enabled": False}}
        found = Axe().run(page, options=options)
        if found.violations_count:
            problems.append(f"{name}: {found.generate_report()}")
        if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
            problems.append(f"{name} is wider than the screen")

    for player, addresses in ((None, signed_out), (ada, signed_in)):
        page = new_device(player, reduced_motion="reduce", **SCREENS[screen])
        for address in addresses.split():
            page.goto(address)
            page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
            check(page, address)

    page.goto("/logs/")
    for log in ("nonsense", "d"):
        page.fill("#id_log", log)
        with page.expect_navigation():
            page.get_by_role("button", name="Check and watch").click()
        check(page, f"the log {log}")
    page.goto("/")
    page.wait_for_selector("#result[open]")
    check(page, "the result")
    greeted = new_device(bob, reduced_motion="reduce", **SCREENS[screen])
    greeted.goto("/")
    greeted.wait_for_selector("#welcome")
    check(greeted, "the welcome")
    page.goto("/practice/standard/7/")
    for button in ("#show-unseen", "#show-options", "#show-end", "[popovertarget]"):
        page.click(button)
        check(page, button)
        page.keyboard.press("Escape")
    assert not problems, "\n".join(problems)
